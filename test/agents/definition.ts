/** The text of an agent's file. */
export function definition(name, ...lines) {
  return ['---', `name: ${name}`, 'description: For tests.', ...lines, '---', 'Do the work.', ''].join('\n');
}

/** Files for a sandbox, from each project agent's name and frontmatter. */
export function projectAgents(agents) {
  return Object.fromEntries(
    Object.entries(agents).map(([name, lines]) => [`.claude/agents/${name}.md`, definition(name, lines)]),
  );
}
