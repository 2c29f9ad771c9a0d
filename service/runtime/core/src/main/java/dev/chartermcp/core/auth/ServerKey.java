package dev.chartermcp.core.auth;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is kept of a {@code chk_} key. {@code id} is the start of its hash. */
public record ServerKey(
        String id,
        String catalogue,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String organizationId,
        String userId,
        Set<Scope> scopes,
        String createdAt,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<String, Set<String>> claims) {
    Caller owner() {
        return new Caller(catalogue, organizationId, userId, Caller.ScopeType.USER, scopes).withClaims(claims);
    }
}
