package dev.chartermcp.oauth.connect;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.Caller;
import org.jspecify.annotations.Nullable;

/**
 * What is stored of one user's authorisation at one backend.
 *
 * @param sealedTokens absent once the backend has ended it
 * @param renewingUntil while this is ahead, a replica is renewing the tokens and no other may
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Connection(
        String catalogue,
        @Nullable String organizationId,
        String userId,
        String connectedAt,
        @Nullable String sealedTokens,
        long renewingUntil) {

    /** Under which a user's is stored. It is the same whichever client or key they come with. */
    public static String idOf(Caller user) {
        return Digests.sha256(Json.array()
                .add(user.catalogue())
                .add(user.organizationId())
                .add(user.userId())
                .toString());
    }

    Connection with(@Nullable String tokens, long until) {
        return new Connection(catalogue, organizationId, userId, connectedAt, tokens, until);
    }
}
