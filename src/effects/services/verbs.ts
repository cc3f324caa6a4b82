/** What a command word asks a service to do. `discards` is a loss at some vendors and harmless in other programs. */
export type Intent = 'looks' | 'changes' | 'discards' | 'destroys';

const VERBS: Record<Intent, string> = {
  looks: `list ls get show describe view info status logs log tail search find query read inspect check validate verify
    exists stat diff help version whoami history summarize lookup count watch wait explain`,
  changes: `create add new set put update edit patch modify replace apply deploy redeploy up push upload import install
    start stop restart resume suspend pause scale resize rename move mv copy cp sync enable disable attach detach run exec
    execute invoke call trigger send pub publish submit cancel rollback promote restore migrate upgrade rotate grant
    assign unset approve merge close archive undelete write ssh scp`,
  discards: 'remove rm rb del clear reset revoke flush prune erase forget uninstall clean roll down empty expire',
  destroys: `delete destroy purge drop wipe terminate truncate nuke teardown expunge obliterate decommission deprovision
    undefine deleteall dropall flushall purgeall removeall`,
};

const INTENTS = new Map(
  Object.entries(VERBS).flatMap(([intent, verbs]) =>
    verbs.split(/\s+/).map((verb) => [verb, intent as Intent] as const),
  ),
);

/** The lower-case parts of `delete-job`, `apps:destroy`, `_delete_by_query` or `doDelete`. */
export function partsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/);
}

/** The intent of the first verb in a name, if it has one. */
export function intentOf(name: string): Intent | undefined {
  return INTENTS.get(partsOf(name).find((part) => INTENTS.has(part)) ?? '');
}

/** Whether any part of a name is a verb that always means a loss. */
export function namesLoss(name: string): boolean {
  return partsOf(name).some((part) => INTENTS.get(part) === 'destroys');
}
