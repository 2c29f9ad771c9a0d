package dev.chartermcp.spi.contract;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a backend takes credentials. Their values are the operator's, and are no part of a catalogue.
 *
 * @param required whether the server refuses to start with none
 * @param usual the names of the schemes that an operation takes unless {@code operations} lists it; absent for all
 * @param operations the names of the schemes of each operation that takes others, by its id. It may take none
 */
public record Credentials(
        boolean required, List<Scheme> schemes, @Nullable List<String> usual, Map<String, List<String>> operations) {

    /**
     * One way to send a credential.
     *
     * @param field the name of the header, query parameter or cookie; absent for Bearer and Basic
     * @param prefix what goes before a key
     * @param tokenUrl where the API's description says that OAuth client credentials get a token
     */
    public record Scheme(
            String name,
            Type type,
            @Nullable String field,
            String prefix,
            @Nullable String tokenUrl,
            List<String> scopes) {
        /** The variable that holds its own credential. */
        public String setting(String catalogue) {
            return Catalogue.variableOf(catalogue + "-credential-" + name);
        }
    }

    /** The last three are a key in such a place. */
    public enum Type {
        @JsonProperty("bearer")
        BEARER,
        @JsonProperty("basic")
        BASIC,
        @JsonProperty("header")
        HEADER,
        @JsonProperty("query")
        QUERY,
        @JsonProperty("cookie")
        COOKIE
    }

    /** The names of the schemes that an operation takes unless it is listed. */
    public List<String> usualNames() {
        return usual == null ? schemes.stream().map(Scheme::name).toList() : usual;
    }
}
