package dev.chartermcp.catalogues.ignitionrag.revisions;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.client.AgentsClient;
import dev.chartermcp.api.ignitionrag.client.WorkflowsClient;
import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.Skill;
import dev.chartermcp.api.ignitionrag.model.Workflow;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.Turns;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/**
 * Reads, changes and writes back. Edits of one resource take {@link Turns}, which is all that protects them on a backend
 * without versions. With versions, a write that another editor has overtaken is made again from a fresh read.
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

    private final Turns turns;

    Revisions(Turns turns) {
        this.turns = turns;
    }

    public <T> Mono<T> ofWorkflow(ToolContext context, String workflowId, Revision<Workflow, T> revision) {
        WorkflowsClient workflows = context.backend(WorkflowsClient.class);
        return revise(context, "workflow", workflowId, () -> workflows.getWorkflow(workflowId), revision);
    }

    public <T> Mono<T> ofAgent(ToolContext context, String agentId, Revision<Agent, T> revision) {
        return ofAgent(context, agentId, stored -> Mono.empty(), revision);
    }

    /** {@code check} is for further reads, which unlike the revision can still be cancelled. It fails to refuse the edit. */
    public <T> Mono<T> ofAgent(
            ToolContext context, String agentId, Function<Agent, Mono<?>> check, Revision<Agent, T> revision) {
        AgentsClient agents = context.backend(AgentsClient.class);
        return revise(
                context,
                "agent",
                agentId,
                () -> agents.getAgent(agentId).delayUntil(reply -> check.apply(Versioned.body(reply))),
                revision);
    }

    public <T> Mono<T> ofSkill(ToolContext context, String skillId, Revision<Skill, T> revision) {
        return revise(context, "skill", skillId, () -> SkillReads.of(context, skillId), revision);
    }

    private <R, T> Mono<T> revise(
            ToolContext context,
            String kind,
            String id,
            Supplier<Mono<ResponseEntity<R>>> read,
            Revision<R, T> revision) {
        Mono<T> inTurn = turns.take(
                keyOf(context.caller(), kind, id),
                context::timeLeft,
                turn -> Mono.defer(read)
                        .flatMap(reply -> {
                            String version = Versioned.version(reply);
                            return turn.write(revision.write(Versioned.body(reply), version), version != null);
                        })
                        .retryWhen(WHEN_OVERTAKEN));
        // Only someone who can read it may hold up the edits of its other users.
        return sharesTurns(context.caller()) ? Mono.defer(read).then(inTurn) : inTurn;
    }

    /**
     * The organisation is part of it so that naming another tenant's id cannot hold up that tenant's edits. Case is not,
     * since a backend may take a UUID in either.
     */
    private static String keyOf(Caller caller, String kind, String id) {
        return String.join(
                "\n",
                caller.catalogue(),
                sharesTurns(caller) ? "" : requireNonNullElse(caller.organizationId(), ""),
                kind,
                id.toLowerCase(Locale.ROOT));
    }

    /** Behind users' own keys their organisations are unknown, and two keys may well reach one resource. */
    private static boolean sharesTurns(Caller caller) {
        return caller.credential() != null;
    }

    /** Writes a change to {@code stored}. It may run several times, so it must start from {@code stored} each time. */
    public interface Revision<R, T> {
        Mono<T> write(R stored, @Nullable String ifMatch);
    }
}
