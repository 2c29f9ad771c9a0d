package dev.chartermcp.codegen.model;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Secrets;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Operation;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One operation of the backend.
 *
 * @param method in upper case
 * @param parameters in the order path, query, header
 * @param credentialFields what its {@value #CREDENTIAL} lists
 * @param secretNames what its {@value #SECRET_NAMES} lists
 */
public record OperationContract(
        Source source,
        String id,
        String method,
        String path,
        List<Parameter> parameters,
        @Nullable Body body,
        List<Reply> replies,
        List<Operation.CredentialField> credentialFields,
        List<String> secretNames) {

    /** The key of an operation that says where its request carries the server's credential. */
    public static final String CREDENTIAL = "x-credential";

    /** The key of an operation that names the secrets in the parts of its reply that no schema describes. */
    public static final String SECRET_NAMES = "x-secret-names";

    public static final String EVENT_STREAM = "text/event-stream";

    /** Documents made from Spring controllers give the wildcard for JSON. */
    private static final Pattern JSON = Pattern.compile("(?i)application/([\\w.-]+\\+)?json(;[\\w =.-]*)?|\\*/\\*");

    public record Parameter(String name, Binding.Place place, boolean required, Schema schema) {
        /** The place as OpenAPI spells it. */
        public String in() {
            return place.name().toLowerCase(Locale.ROOT);
        }

        /** The server sends its own credential in that header, so no tool fills it. */
        public boolean isAuthorization() {
            return is(Binding.Place.HEADER, "Authorization");
        }

        /** The case of a header's name does not count. */
        public boolean is(Binding.Place where, String called) {
            return place == where
                    && (place == Binding.Place.HEADER ? name.equalsIgnoreCase(called) : name.equals(called));
        }
    }

    public record Body(String mediaType, boolean required, Schema schema) {}

    /** With {@code alsoStreams}, a request that accepts server-sent events may get those in place of JSON. */
    public record Reply(
            int status,
            boolean hasHeaders,
            boolean alsoStreams,
            @Nullable String mediaType,
            @Nullable Schema schema) {
        public boolean isSuccess() {
            return status / 100 == 2;
        }

        public boolean isStream() {
            return mediaType != null && mediaType.startsWith(EVENT_STREAM);
        }
    }

    public String tag() {
        String tag = source.find("tags[0]").text();
        return tag.isEmpty() ? "default" : tag;
    }

    /** The summary and the description, as far as there are any. */
    public String documentation() {
        return Stream.of("summary", "description")
                .map(key -> source.get(key).text().strip())
                .filter(text -> !text.isEmpty())
                .distinct()
                .map(text -> text.matches("(?s).*\\p{Alnum}") ? text + "." : text)
                .collect(joining(" "));
    }

    public List<Reply> successes() {
        return replies.stream().filter(Reply::isSuccess).toList();
    }

    /** The first successful reply that has a body. */
    public Optional<Reply> result() {
        return successes().stream().filter(reply -> reply.schema() != null).findFirst();
    }

    public Optional<Schema> resultSchema() {
        return result().map(Reply::schema);
    }

    public Map<String, Schema> bodyFields() {
        return body == null ? Map.of() : body.schema().properties();
    }

    /** The schemas of its parameters, body and replies. */
    public Stream<Schema> schemas() {
        return Stream.of(
                        parameters.stream().map(Parameter::schema),
                        Stream.ofNullable(body).map(Body::schema),
                        replies.stream().flatMap(reply -> Stream.ofNullable(reply.schema())))
                .flatMap(schemas -> schemas);
    }

    /** The server reads replies by their tolerant schema, which keeps no mark that stands under a condition. */
    public List<String> secretNamesBeyondSchema() {
        return Stream.concat(secretNames.stream(), replySchemas().flatMap(Secrets::namesLostToTolerance))
                .distinct()
                .toList();
    }

    /** The schemas of its successful replies. */
    public Stream<Schema> replySchemas() {
        return successes().stream().flatMap(reply -> Stream.ofNullable(reply.schema()));
    }

    /** Whether its reply, if it has one, can be a tool's result without a handler. */
    public boolean answersJson() {
        return result().map(reply -> isJson(reply.mediaType())).orElse(true);
    }

    public static boolean isJson(@Nullable String mediaType) {
        return mediaType != null && JSON.matcher(mediaType).matches();
    }
}
