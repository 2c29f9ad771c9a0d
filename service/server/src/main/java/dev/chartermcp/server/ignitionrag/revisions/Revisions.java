package dev.chartermcp.server.ignitionrag.revisions;

import dev.chartermcp.api.ignitionrag.client.AgentsClient;
import dev.chartermcp.api.ignitionrag.client.SkillsClient;
import dev.chartermcp.api.ignitionrag.client.WorkflowsClient;
import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.Skill;
import dev.chartermcp.api.ignitionrag.model.Workflow;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.spi.ToolException;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/**
 * Reads, changes and writes back. Edits of one resource take turns within this process, which is all that protects them
 * on a backend without versions. With versions, a write that another replica or editor has overtaken is made again
 * from a fresh read.
 */
@Component
public final class Revisions {
    private static final Retry WHEN_OVERTAKEN = Retry.backoff(12, Duration.ofMillis(10))
            .maxBackoff(Duration.ofSeconds(1))
            .filter(failure -> failure instanceof BackendException refusal
                    && refusal.status() == HttpStatus.PRECONDITION_FAILED.value())
            .onRetryExhaustedThrow((retry, signal) -> new ToolException(
                    "EDIT_CONFLICT",
                    "Someone else kept changing it at the same time, so this edit was not saved.",
                    "Read it again, then repeat the edit."));

    private final Turns<Resource> turns = new Turns<>();

    public <T> Mono<T> ofWorkflow(ToolContext context, String workflowId, Revision<Workflow, T> revision) {
        WorkflowsClient workflows = context.backend(WorkflowsClient.class);
        return revise(
                new Resource(context, Workflow.class, workflowId), () -> workflows.getWorkflow(workflowId), revision);
    }

    public <T> Mono<T> ofAgent(ToolContext context, String agentId, Revision<Agent, T> revision) {
        AgentsClient agents = context.backend(AgentsClient.class);
        return revise(new Resource(context, Agent.class, agentId), () -> agents.getAgent(agentId), revision);
    }

    public <T> Mono<T> ofSkill(ToolContext context, String skillId, Revision<Skill, T> revision) {
        SkillsClient skills = context.backend(SkillsClient.class);
        return revise(new Resource(context, Skill.class, skillId), () -> skills.getSkill(skillId), revision);
    }

    private <R, T> Mono<T> revise(Resource resource, Supplier<Mono<ResponseEntity<R>>> read, Revision<R, T> revision) {
        Mono<T> attempt =
                Mono.defer(read).flatMap(reply -> revision.write(Versioned.body(reply), Versioned.version(reply)));
        return turns.take(resource, attempt.retryWhen(WHEN_OVERTAKEN));
    }

    /** Writes a change to {@code stored}. It may run several times, so it must start from {@code stored} each time. */
    public interface Revision<R, T> {
        Mono<T> write(R stored, @Nullable String ifMatch);
    }

    /** The organisation is part of the key so that naming another tenant's id cannot hold up that tenant's edits. */
    private record Resource(@Nullable String organizationId, Class<?> kind, String id) {
        Resource(ToolContext context, Class<?> kind, String id) {
            this(context.caller().organizationId(), kind, id);
        }
    }
}
