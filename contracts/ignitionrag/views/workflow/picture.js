// Turns a result of either tool into what is shown: {title, status, nodes, edges, failure, notes}.
// Without `edges` there is no graph, and the nodes or `lines` are shown as a list.

const RUN_FIELDS = ["workflowId", "status", "nodes", "failedNode", "error", "errorCode", "warnings"];

async function pictureOf(result, args, host) {
  const call = async (tool, given) => contentOf(await host.callTool(tool, given));
  /** A cursor works only with the arguments that gave its `first` page. */
  const whole = async (tool, needed, given, first) =>
    readPages(first ?? (await call(tool, given)), needed, (cursor) => call(tool, { ...given, cursor }));

  /** The workflow with its whole graph, or why that is not to be had. Part of a graph would mislead. */
  async function workflowOf(given, first) {
    if (!first && !given.workflowId) return { gap: "The result does not say which workflow it is of." };
    const { value, gap } = await whole("get_workflow", ["name", "graph"], given, first).catch(({ message }) => ({ gap: message }));
    return gap ? { gap } : { workflow: value };
  }

  const content = contentOf(result);
  // A later page lacks what came before it, so it is read again from the start.
  const isFirst = !args.cursor && !Number(args.offset);
  if (content.executionId === undefined) {
    const reading = isFirst && content.graph ? workflowOf(args, content) : workflowOf({ workflowId: content.id || args.workflowId });
    return workflowPicture(content, await reading);
  }
  const [given, first] = isFirst ? [args, content] : [{ executionId: content.executionId || args.executionId }];
  const { value: run, gap } = await whole("get_execution_status", RUN_FIELDS, given, first).catch(({ message }) => ({ value: content, gap: message }));
  return runPicture(run, gap, await workflowOf({ workflowId: run.workflowId }));
}

const nodeOf = ({ id, type, data }) => ({ id, type, label: data?.label || id });

function graphOf({ graph }) {
  const nodes = new Map((graph?.nodes ?? []).map((node) => [node.id, nodeOf(node)]));
  const edges = (graph?.edges ?? []).filter(({ source, target }) => nodes.has(source) && nodes.has(target));
  const loose = (graph?.edges?.length ?? 0) - edges.length;
  return { nodes, edges, notes: loose ? [`Edges that end at no node are left out: ${loose}.`] : [] };
}

function workflowPicture(content, { workflow, gap }) {
  if (workflow) {
    const { nodes, edges, notes } = graphOf(workflow);
    if (nodes.size === 0) notes.push("This workflow has no nodes yet.");
    return { title: workflow.name, nodes: [...nodes.values()], edges, notes, selected: content.node?.id };
  }
  return {
    title: content.name,
    nodes: (content.node ? [content.node] : (content.graph?.nodes ?? [])).map(nodeOf),
    lines: content.outline ?? (content.mermaid ? [content.mermaid] : []),
    notes: [`The whole graph could not be read, so this is only what the result holds. ${gap}`],
  };
}

function runPicture(run, runGap, { workflow, gap }) {
  const { nodes, edges, notes } = workflow ? graphOf(workflow) : { nodes: new Map(), notes: [`The workflow's graph could not be read. ${gap}`] };
  // Some backends fill nodeStates in their own way, so an entry without a status says nothing.
  const reported = (run.nodes ?? []).filter(({ status }) => status);
  const fitsGraph = reported.some(({ nodeId }) => nodes.has(nodeId));
  const failed = run.failedNode && { ...run.failedNode, status: run.failedNode.status ?? "failed" };

  for (const { nodeId: id, label, type, status, error, errorCode, durationMs } of failed ? [...reported, failed] : reported) {
    const node = nodes.get(id) ?? { id, type, label: label || id, isAbsent: Boolean(workflow) };
    nodes.set(id, Object.assign(node, { state: status, error, errorCode, durationMs }));
  }
  const absent = [...nodes.values()].filter((node) => node.isAbsent).length;
  if (runGap) notes.push(`Only some of the nodes' states could be read. ${runGap}`);
  else if (fitsGraph) for (const node of nodes.values()) node.state ??= "unreached";
  else if (reported.length === 0 && run.status !== "pending") notes.push("The backend does not report each node's state.");
  if (absent) notes.push(`Nodes of the run that are not in the graph stand alone: ${absent}.`);
  if (Date.parse(workflow?.updatedAt) > Date.parse(run.startedAt)) notes.push("The workflow was edited after this run began, and is shown as it is now.");
  notes.push(...(run.warnings ?? []).slice(0, 5));

  const hasFailed = run.status === "failed" || failed;
  return {
    title: workflow?.name ?? `Run ${run.executionId}`,
    executionId: run.executionId,
    status: run.status,
    nodes: [...nodes.values()],
    edges,
    notes,
    failure: hasFailed && {
      node: failed && nodes.get(failed.nodeId),
      error: failed?.error ?? run.error ?? "The backend gives no reason.",
      code: failed?.errorCode ?? run.errorCode,
    },
  };
}
