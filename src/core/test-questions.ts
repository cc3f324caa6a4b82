/** UNBUILT. What the stored test runs and receipts are asked. */
export interface TestQuestions {
  lastRun(checkout: string): { readonly status: 'passed' | 'failed' | 'unknown' } | null;
}
