/** Where systems, version managers and package managers put programs. */
const INSTALLED = [
  /^\/(?:(?:usr|opt|nix|snap|Library|Applications)\/(?:.*\/)?)?s?bin\//,
  /(?:^|\/)(?:node_modules|site-packages|vendor)\//,
  /(?:^|\/)(?:\.\w[^/]*|[^/]*(?:env|conda|forge|sdk)[^/]*|go)\/(?:.*\/)?(?:bin|shims)\//,
];
/** The scripts that frameworks put into a project to start their runner. */
const STARTER = /(?:^|\/)(?:gradlew|mvnw|manage\.py|artisan|bin\/(?:rails|rake|bundle|rspec|phpunit))$/;

/** Whether a program, as it is spelled, can be taken for what its name says. Anyone can write a `./pytest`. */
export function isInstalled(program: string): boolean {
  return !program.includes('/') || STARTER.test(program) || INSTALLED.some((place) => place.test(program));
}
