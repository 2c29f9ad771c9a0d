package dev.chartermcp.spi;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Who is calling. It is built once from a credential and never from tool arguments.
 *
 * @param organizationId absent for the service key without a tenant, and in a catalogue that has only users
 * @param userId absent only for the service key without a tenant
 * @param scopes which of the tools' scopes the credential grants
 * @param local whether this is the client on stdio or the holder of the development key, who are on the server's own
 *     machine. No id implies it, and it is never stored, so a token has it only while it rests on such a key
 * @param claims the groups and roles that the caller has, by the name of their claim. Of an identity provider's, it
 *     holds only those that the catalogue's rules name
 * @param credential the caller's own for the backend, where the catalogue acts with one. It is never stored
 */
public record Caller(
        String catalogue,
        @Nullable String organizationId,
        @Nullable String userId,
        ScopeType scopeType,
        Set<Scope> scopes,
        @JsonIgnore boolean local,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<String, Set<String>> claims,

        @JsonIgnore @Nullable Credential credential) {

    /** What {@link #isValidId} accepts, for messages. */
    public static final String VALID_ID = "1 to 256 printable ASCII characters with no spaces";

    public Caller {
        scopes = Set.copyOf(scopes);
        claims = claims.isEmpty()
                ? Map.of()
                : claims.entrySet().stream()
                        .collect(
                                Collectors.toUnmodifiableMap(Map.Entry::getKey, claim -> Set.copyOf(claim.getValue())));
    }

    /** A caller with no claims. */
    public Caller(
            String catalogue,
            @Nullable String organizationId,
            @Nullable String userId,
            ScopeType scopeType,
            Set<Scope> scopes,
            boolean local) {
        this(catalogue, organizationId, userId, scopeType, scopes, local, Map.of(), null);
    }

    /** A caller with no claims, who is not {@link #local}. */
    public Caller(
            String catalogue,
            @Nullable String organizationId,
            @Nullable String userId,
            ScopeType scopeType,
            Set<Scope> scopes) {
        this(catalogue, organizationId, userId, scopeType, scopes, false);
    }

    /** A user of a catalogue that has no organisations. */
    public static Caller user(String catalogue, String userId, Set<Scope> scopes) {
        return new Caller(catalogue, null, userId, ScopeType.USER, scopes);
    }

    /** Ids reach the backend in headers, where two ids that differ only outside ASCII could arrive as one. */
    public static boolean isValidId(String id) {
        return !id.isEmpty() && id.length() <= 256 && id.chars().allMatch(c -> c > ' ' && c <= '~');
    }

    /** The same caller with only those of its scopes that are in {@code limit}. */
    public Caller limitedTo(Set<Scope> limit) {
        return limit.containsAll(scopes)
                ? this
                : new Caller(
                        catalogue,
                        organizationId,
                        userId,
                        scopeType,
                        scopes.stream().filter(limit::contains).collect(Collectors.toSet()),
                        local,
                        claims,
                        credential);
    }

    /** The same caller, known to be {@link #local}. */
    public Caller asLocal() {
        return new Caller(catalogue, organizationId, userId, scopeType, scopes, true, claims, credential);
    }

    /** The same caller with {@code others} in place of its claims. */
    public Caller withClaims(Map<String, Set<String>> others) {
        return others.equals(claims)
                ? this
                : new Caller(catalogue, organizationId, userId, scopeType, scopes, local, others, credential);
    }

    /** The same caller with {@code other} as its credential. */
    public Caller withCredential(@Nullable Credential other) {
        return new Caller(catalogue, organizationId, userId, scopeType, scopes, local, claims, other);
    }

    public boolean hasTenant() {
        return userId != null;
    }

    /** Only the runtime makes and reads one, and it adds it to each request to the backend. */
    public interface Credential {}

    /** Whether the caller sees a whole organisation's data or one user's. */
    public enum ScopeType {
        USER,
        ORGANIZATION;

        private final String wireName = name().toLowerCase(Locale.ROOT);

        public String wireName() {
            return wireName;
        }
    }
}
