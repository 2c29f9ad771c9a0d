package dev.chartermcp.embedded.miadi.sessions;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.miadi.model.ContextVariable;
import dev.chartermcp.api.miadi.model.Session;
import dev.chartermcp.api.miadi.model.SessionEnd;
import dev.chartermcp.api.miadi.model.SessionList;
import dev.chartermcp.api.miadi.model.SessionState;
import dev.chartermcp.api.miadi.model.StartSessionRequest;
import dev.chartermcp.api.miadi.model.SwitchModeRequest;
import dev.chartermcp.api.miadi.model.SwitchPersonaRequest;
import dev.chartermcp.api.miadi.server.SessionsApi;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.Timestamps;
import dev.chartermcp.embedded.miadi.personas.Personas;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
final class SessionsController implements SessionsApi {
    private static final int DEFAULT_PAGE = 10;

    /** As many as one request may carry, so that a session can always be sent back. */
    private static final int MAX_CONTEXT = 100;

    private final SessionStore store;
    private final Personas personas;

    SessionsController(SessionStore store, Personas personas) {
        this.store = store;
        this.personas = personas;
    }

    @Override
    public Mono<SessionState> startSession(StartSessionRequest body, ServerWebExchange exchange) {
        Session session = new Session().userId(body.getUserId());
        configure(session, body.getPersona(), body.getMode(), body.getContextOverrides());
        return stateOf(() -> store.add(session));
    }

    @Override
    public Mono<SessionState> getCurrentSession(String sessionId, ServerWebExchange exchange) {
        return stateOf(() -> store.update(sessionId, unchanged -> {}));
    }

    @Override
    public Mono<SessionState> switchMode(SwitchModeRequest body, ServerWebExchange exchange) {
        return stateOf(() -> store.update(
                body.getSessionId(),
                session ->
                        configure(session, session.getActivePersona(), body.getNewMode(), body.getContextOverrides())));
    }

    @Override
    public Mono<SessionState> switchPersona(SwitchPersonaRequest body, ServerWebExchange exchange) {
        String persona = body.getNewPersona();
        boolean keepsMode = requireNonNullElse(body.getPreserveMode(), true);
        return stateOf(() -> store.update(
                body.getSessionId(),
                session -> configure(
                        session,
                        persona,
                        keepsMode ? session.getCurrentMode() : personas.defaultModeOf(persona),
                        null)));
    }

    @Override
    public Mono<SessionEnd> endSession(String sessionId, ServerWebExchange exchange) {
        return Blocking.call(() -> {
            store.remove(sessionId);
            return new SessionEnd()
                    .success(true)
                    .message("The session has ended.")
                    .timestamp(Timestamps.now());
        });
    }

    @Override
    public Mono<SessionList> listSessions(
            @Nullable String userId, @Nullable Integer limit, @Nullable Integer offset, ServerWebExchange exchange) {
        int most = requireNonNullElse(limit, DEFAULT_PAGE);
        int skipped = requireNonNullElse(offset, 0);
        return Blocking.call(() -> store.list(userId, most, skipped))
                .map(page -> new SessionList()
                        .sessions(page)
                        .count(page.size())
                        .limit(most)
                        .offset(skipped)
                        .timestamp(Timestamps.now()));
    }

    /** An override replaces the variable of its name, and the others stay. */
    private void configure(Session session, String persona, String mode, @Nullable List<ContextVariable> overrides) {
        Map<String, ContextVariable> byName = new LinkedHashMap<>();
        Stream.concat(Stream.ofNullable(session.getContextOverrides()), Stream.ofNullable(overrides))
                .flatMap(List::stream)
                .forEach(variable -> byName.put(variable.getName(), variable));
        if (byName.size() > MAX_CONTEXT) {
            throw ApiException.invalid("A session holds at most %d context variables.".formatted(MAX_CONTEXT));
        }
        List<ContextVariable> context = List.copyOf(byName.values());
        session.activePersona(persona)
                .currentMode(mode)
                .contextOverrides(context)
                .setResolvedCapabilities(personas.resolve(persona, mode, context));
    }

    private static Mono<SessionState> stateOf(Supplier<Session> work) {
        return Blocking.call(work)
                .map(session -> new SessionState()
                        .session(session)
                        .availableCapabilities(session.getResolvedCapabilities())
                        .currentContext(session.getContextOverrides())
                        .timestamp(Timestamps.now()));
    }
}
