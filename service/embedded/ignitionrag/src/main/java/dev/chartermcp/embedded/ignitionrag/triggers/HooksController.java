package dev.chartermcp.embedded.ignitionrag.triggers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.model.ExecutionStart;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.Bodies;
import dev.chartermcp.embedded.ignitionrag.engine.Engine;
import dev.chartermcp.embedded.ignitionrag.engine.Program;
import dev.chartermcp.embedded.ignitionrag.executions.Executions;
import dev.chartermcp.embedded.ignitionrag.workflows.WorkflowStore;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.TriggerWebhookConfig;
import java.security.MessageDigest;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** Starts a workflow for whoever presents the secret of one of its trigger.webhook nodes. */
@RestController
final class HooksController {

    private record Hook(Program program, Node node) {}

    private final WorkflowStore workflows;
    private final Engine engine;
    private final Executions executions;

    HooksController(WorkflowStore workflows, Engine engine, Executions executions) {
        this.workflows = workflows;
        this.engine = engine;
        this.executions = executions;
    }

    @PostMapping("/hooks/{workflowId}/{nodeId}")
    @ResponseStatus(HttpStatus.ACCEPTED)
    Mono<ExecutionStart> fire(@PathVariable String workflowId, @PathVariable String nodeId, ServerHttpRequest request) {
        String authorization = requireNonNullElse(request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION), "");
        return Blocking.call(() -> authenticate(workflowId, nodeId, authorization.replaceFirst("(?i)^Bearer +", "")))
                .flatMap(hook -> Bodies.object(request).flatMap(input -> Blocking.call(() -> start(hook, input))));
    }

    /** A hook that does not exist gets the same answer as a wrong secret. */
    private Hook authenticate(String workflowId, String nodeId, String secret) {
        return workflows.findForTrigger(workflowId).stream()
                .flatMap(program -> opened(program, nodeId, secret).map(node -> new Hook(program, node)))
                .findFirst()
                .orElseThrow(() -> new ApiException(
                        401,
                        "INVALID_HOOK_SECRET",
                        "No such hook, or a wrong secret. Send \"Authorization: Bearer <secret>\"."));
    }

    private Stream<Node> opened(Program program, String nodeId, String secret) {
        return program.nodesOf(NodeType.TRIGGER_WEBHOOK).stream()
                .filter(node -> node.id().equals(nodeId))
                .filter(node -> engine.config(program, node, TriggerWebhookConfig.class)
                        .filter(config -> MessageDigest.isEqual(
                                secret.getBytes(UTF_8), config.getSecret().getBytes(UTF_8)))
                        .isPresent());
    }

    private ExecutionStart start(Hook hook, ObjectNode input) {
        Program program = hook.program();
        if (Boolean.FALSE.equals(program.workflow().getIsActive())) {
            throw new ApiException(409, "WORKFLOW_INACTIVE", "The workflow is not active.");
        }
        return executions
                .start(program.owner(), program, List.of(hook.node()), "webhook", input)
                .started();
    }
}
