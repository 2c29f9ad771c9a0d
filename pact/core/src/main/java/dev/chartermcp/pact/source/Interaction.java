package dev.chartermcp.pact.source;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One request and its reply. In any text, {@code $name} stands for a value that the provider state gives.
 *
 * @param given a provider state
 * @param feature present if a backend may lack what this needs
 * @param path path parameters; one that is left out is the state's value of the same name
 * @param unscoped whether the request is the server's own, without the pact's common headers
 * @param status absent for the operation's first success
 * @param reply matched by type, and a backend may send more
 * @param events in place of {@code reply}, for a stream
 * @param exact top-level fields of the reply that must also have the same value
 */
public record Interaction(
        String name,
        @Nullable String given,
        @Nullable String feature,
        String operation,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> path,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, JsonNode> query,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> headers,
        boolean unscoped,
        boolean wrongCredential,
        @Nullable JsonNode body,
        @Nullable Integer status,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> replyHeaders,
        @Nullable JsonNode reply,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<Event> events,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> exact,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<Call> calls) {

    /** A server-sent event. Text is sent as it is, and anything else as JSON. */
    public record Event(
            @Nullable String event,
            @JsonProperty(required = true) JsonNode data) {}

    /**
     * What a client does that makes the server send this request: a consumer test.
     *
     * @param get a route of the server, in place of {@code tool}
     * @param admit in place of both, a user whom an identity provider has signed in; the response lists their scopes
     * @param key the client's key; absent for a caller who is already known
     * @param as that caller's {@code organizationId} and {@code userId}, if not the values of those names
     * @param before the interactions that the call makes first, in order
     * @param result a part of the tool's result
     * @param error the code that the call fails with
     * @param status of the server's HTTP response; 200 if absent
     * @param shows text that the server's HTTP response holds
     */
    public record Call(
            @Nullable String tool,
            @Nullable JsonNode arguments,
            @Nullable String get,
            @Nullable String admit,
            @Nullable String key,
            @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> as,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> before,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> after,
            @Nullable JsonNode result,
            @Nullable String error,
            @Nullable Integer status,
            @Nullable String shows) {}
}
