import { defineConfig } from 'vitest/config';

// Most tests start real processes, so the limits only catch a hang.
const limits = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/e2e/**'], ...limits } },
      { test: { name: 'e2e', include: ['test/e2e/**/*.test.ts'], ...limits } },
    ],
  },
});
