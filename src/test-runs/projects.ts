import { dirname, join } from 'node:path';
import type { World } from '../core/world.ts';

/** The files that make a folder a project, and how such a project's tests are usually run. */
const MANIFESTS: readonly (readonly [file: string, command: string, holding?: RegExp])[] = [
  ['package.json', 'npm test', /"test"\s*:(?!\s*"echo \\"Error: no test)/],
  ['Makefile', 'make test', /^test *:/m],
  ['Cargo.toml', 'cargo test'],
  ['go.mod', 'go test ./...'],
  ['pyproject.toml', 'pytest'],
  ['pytest.ini', 'pytest'],
  ['setup.py', 'pytest'],
  ['manage.py', 'python manage.py test'],
  ['requirements.txt', 'pytest'],
  ['pom.xml', 'mvn test'],
  ['gradlew', './gradlew test'],
  ['.rspec', 'bundle exec rspec'],
  ['Rakefile', 'bundle exec rake test'],
  ['composer.json', 'vendor/bin/phpunit'],
];

/** The usual command for the tests of the project in a folder, if it holds one. */
export function usualTestCommand(folder: string, world: World): string | undefined {
  return MANIFESTS.find(([name, , holding]) => {
    const file = join(folder, name);
    return holding ? holding.test(world.text(file) ?? '') : world.kind(file) === 'file';
  })?.[1];
}

/**
 * Whether tests that start in `folder` cover a whole project, and not one package or folder of a larger one. A runner
 * that `climbs` starts from the nearest project around the folder.
 */
export function isWholeProject(folder: string, root: string, climbs: boolean, world: World): boolean {
  if (folder === root) return true;
  const projects: string[] = [];
  for (let at = folder; at.length >= root.length && at !== '/'; at = dirname(at)) {
    if (usualTestCommand(at, world)) projects.push(at);
  }
  return projects.length === 1 && (climbs || projects[0] === folder);
}
