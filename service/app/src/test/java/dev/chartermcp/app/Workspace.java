package dev.chartermcp.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.TestClient;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** One tenant's real counterparts of the ids in the contracts' examples, each made when it is first needed. */
final class Workspace {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\b[a-z]+_\\d\\b");
    private static final Pattern URL_ARGUMENT = Pattern.compile("\"url\":\"[^\"]*\"");

    private final TestClient client;
    private final Map<String, String> ids = new HashMap<>();

    Workspace(TestClient client) {
        this.client = client;
    }

    /** Calls a tool with arguments in which {@code wf_1} and the like stand for this workspace's ids. */
    Answer call(String tool, Object arguments) {
        String withIds = PLACEHOLDER.matcher(arguments.toString()).replaceAll(found -> id(found.group()));
        return client.call(tool, URL_ARGUMENT.matcher(withIds).replaceAll("\"url\":\"" + EquippedCharter.PAGE + "\""));
    }

    String id(String placeholder) {
        if (!ids.containsKey(placeholder)) {
            ids.put(placeholder, create(placeholder));
        }
        return ids.get(placeholder);
    }

    private String create(String placeholder) {
        return switch (placeholder) {
            case "col_1" -> collection();
            case "doc_1" -> made("list_collection_documents", "{'collectionId':'col_1'}", "/documents/0/id");
            case "agent_1" -> made("create_agent", "{'name':'Legal','collectionId':'col_1'}", "/agentId");
            case "skill_1" -> made("create_skill", "{'name':'Cite','instructions':'Cite the clause.'}", "/skillId");
            case "widget_1" -> made("create_widget", "{'name':'Help','agentId':'agent_1'}", "/widgetId");
            case "eval_1" ->
                made(
                        "evaluate_collection",
                        "{'collectionId':'col_1','goldenSet':[{'query':'Notice?','expectedKeywords':['notice']}]}",
                        "/evaluationId");
            case "wf_1" -> made("create_workflow", "{'name':'Search'}", "/workflowId");
            case "node_1" -> node("'nodeType':'trigger.manual'");
            case "node_2" -> node("'nodeType':'rag.retrieve','config':{'collectionId':'col_1'}");
            case "node_3" -> node("'nodeType':'output.response'");
            case "edge_1" -> edge("node_1", "node_2");
            case "edge_2" -> edge("node_2", "node_3");
            case "exec_1" -> finishedRun();
            case "chat_1" -> made("start_chat", "{'agentId':'agent_1','query':'Notice?'}", "/chatId");
            case "trace_1" -> trace();
            case "connector_1" -> EquippedCharter.CONNECTOR_ID;
            default -> throw new IllegalArgumentException("No fixture for " + placeholder);
        };
    }

    /** Makes {@code wf_1} the whole first workflow, ready to run. */
    void wire() {
        id("edge_1");
        id("edge_2");
    }

    private String collection() {
        String id = made("create_collection", "{'name':'Contracts'}", "/collectionId");
        ObjectNode document = Json.object().put("collectionId", id).put("filename", "acme.md");
        client.call("ingest_document", document.put("content", EquippedCharter.ANSWER))
                .result();
        return id;
    }

    private String finishedRun() {
        wire();
        String id = made("execute_workflow", "{'workflowId':'wf_1','input':{'query':'notice period'}}", "/executionId");
        assertThat(made("get_execution_status", "{'executionId':'" + id + "','waitSeconds':45}", "/status"))
                .isEqualTo("completed");
        return id;
    }

    private String trace() {
        id("exec_1");
        return made("list_traces", "{'workflowId':'wf_1'}", "/traces/0/id");
    }

    private String node(String fields) {
        return made("add_node", "{'workflowId':'wf_1'," + fields + "}", "/nodeId");
    }

    private String edge(String source, String target) {
        return made(
                "connect_nodes",
                "{'workflowId':'wf_1','sourceNodeId':'%s','targetNodeId':'%s'}".formatted(source, target),
                "/edgeId");
    }

    private String made(String tool, String arguments, String pointer) {
        return call(tool, arguments.replace('\'', '"'))
                .result()
                .requiredAt(pointer)
                .asString();
    }
}
