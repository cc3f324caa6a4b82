/**
 * The sections that a report lacks. A section is there if a line starts with its name, in any letter case, after any
 * Markdown marks or numbering, or if its name stands as a label before a colon. A mention in a sentence is none.
 */
export function missingSections(report: string, sections: readonly string[]): string[] {
  const text = report.toLowerCase().replace(/[*_`]/g, '');
  const lines = text.split('\n');
  return sections.filter((section) => {
    const name = bare(section.toLowerCase().replace(/[*_`]/g, ''));
    const heads = (line: string) => bare(line).startsWith(name) || (line.startsWith('#') && line.includes(name));
    return !text.includes(`${name}:`) && !text.includes(`${name}：`) && !lines.some(heads);
  });
}

function bare(line: string): string {
  return line.replace(/^[^\p{L}]+/u, '');
}
