/** UNBUILT. Bundles the report page's script and styles into src/generated/. */
export async function compileReport(): Promise<void> {}
