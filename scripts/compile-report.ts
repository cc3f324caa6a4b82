import { mkdirSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

/** Bundles the report page's script and styles into src/generated/, as the strings that go into each page. */
export async function compileReport(): Promise<void> {
  const bundle = async (entry: string) => {
    const { outputFiles } = await build({
      entryPoints: [entry],
      bundle: true,
      minify: true,
      write: false,
      target: 'es2022',
    });
    return JSON.stringify(outputFiles[0]?.text);
  };
  const [script, styles] = await Promise.all([bundle('src/report/page/main.ts'), bundle('src/report/page/page.css')]);
  mkdirSync('src/generated', { recursive: true });
  writeFileSync(
    'src/generated/report.ts',
    `export const script: string = ${script};\nexport const styles: string = ${styles};\n`,
  );
}
