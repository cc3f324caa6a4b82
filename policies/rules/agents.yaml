# Raised by src/agents/, which knows who makes a call. Their cases are in test/agents/.

- id: agents.tool
  decision: deny
  reason: The tool is not one that this agent may use.
  instead: Use the tools that are listed for you, and hand the rest back to your parent agent.

- id: agents.command
  decision: deny
  reason: The command is not one that this agent may run.
  instead: Run the commands that are listed for you, and hand the rest back to your parent agent.

- id: agents.edit
  decision: deny
  reason: This agent may not change the project's files.
  instead: Describe the change in your report. Scratch files can go in a temp folder.

- id: agents.commit
  decision: deny
  reason: This agent may not commit, push or change a remote service.
  instead: Say in your report what should be done.

- id: agents.read-only
  decision: deny
  reason: This agent is read-only, and the call is not provably so.
  instead: Use plain read-only commands, and hand the rest back to your parent agent.

- id: agents.worktree
  decision: deny
  reason: This agent is kept to its own worktree, and the call changes another checkout of the project.
  instead: Make the change in your own worktree.

- id: agents.definition
  decision: deny
  reason: A subagent may not change an agent's definition, since that sets its limits.
  instead: Propose the change to your parent agent in your report.

- id: agents.depth
  decision: deny
  reason: Agents would nest deeper than limits.agentDepth allows.
  instead: Do the work yourself, or hand it back to your parent agent.
