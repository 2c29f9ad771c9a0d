package dev.chartermcp.catalogues.miadi.session;

import dev.chartermcp.api.miadi.client.SessionsClient;
import dev.chartermcp.api.miadi.model.Session;
import dev.chartermcp.api.miadi.model.SessionState;
import dev.chartermcp.catalogues.miadi.spaces.SpaceErrors;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.spi.ToolException;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** A session never changes owner, so a check made before a write still holds when the write arrives. */
final class OwnSession {
    private OwnSession() {}

    /** The caller's session. Anyone else's, and one with no owner, fail exactly as a missing one does. */
    static Mono<SessionState> read(String sessionId, ToolContext context) {
        return context.backend(SessionsClient.class)
                .getCurrentSession(sessionId)
                .onErrorComplete(SpaceErrors::isMissing)
                .filter(state -> belongsTo(state.getSession(), context.caller().userId()))
                .switchIfEmpty(Mono.error(() -> new ToolException(
                        "NOT_FOUND",
                        "You have no such session. It may have ended or expired.",
                        "Take an id from miadi-list-sessions, or call miadi-start-session.")));
    }

    private static boolean belongsTo(@Nullable Session session, @Nullable String userId) {
        return session != null && userId != null && userId.equals(session.getUserId());
    }
}
