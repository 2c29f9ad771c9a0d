package dev.chartermcp.codegen.model;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Secrets;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.CharUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One operation of the backend.
 *
 * @param method in upper case
 * @param path as written; see {@link PathTemplate}
 * @param parameters in the order of their places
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

    /** What HTTP allows as the name of a header, a cookie or a method. */
    public static final Pattern TOKEN = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");

    public static final String MERGE_PATCH = "application/merge-patch+json";

    /** With a {@code mediaType}, the value is written as a document of that type, and the style does not apply. */
    public record Parameter(
            String name,
            Binding.Place place,
            boolean required,
            Schema schema,
            Operation.Style style,
            boolean explode,
            boolean allowReserved,
            @Nullable String mediaType) {
        /** The schema of a parameter that a description says nothing of. */
        public static Schema anyText(String name, Location at) {
            return new Schema(Names.type(name), at, Json.object().put("type", "string"), Map.of());
        }

        public Parameter withSchema(Schema other) {
            return new Parameter(name, place, required, other, style, explode, allowReserved, mediaType);
        }

        /** What is sent when no argument gives it: a required parameter's default, or its only possible value. */
        public Optional<JsonNode> supplied() {
            List<JsonNode> choices = schema.get("enum")
                    .valueStream()
                    .filter(choice -> !choice.isNull())
                    .distinct()
                    .toList();
            return Stream.concat(
                            Stream.of(schema.get("default"), schema.get("const")),
                            choices.size() == 1 ? choices.stream() : Stream.empty())
                    .filter(value -> required && !value.isMissingNode() && !value.isNull())
                    // Nothing would be sent of these, or in a path another route would be.
                    .filter(value -> !(value.isContainer() && value.isEmpty()))
                    .filter(value -> place != Binding.Place.PATH
                            || !value.stringValue("-").isEmpty())
                    .findFirst();
        }

        /** Whether it is a list that travels as one value, so that a string can stand for it. */
        public boolean isJoinedList() {
            return schema.is("array") && mediaType == null && (!explode || style == Operation.Style.SIMPLE);
        }

        /** The place as OpenAPI spells it. */
        public String in() {
            return place.name().toLowerCase(Locale.ROOT);
        }

        /** Such as {@code query.id}, which no other parameter of its operation has. */
        public String qualifiedName() {
            return in() + "." + name;
        }

        /** The X-MCP-* headers are the server's to send. */
        public boolean isReservedHeader() {
            return place == Binding.Place.HEADER
                    && name.toLowerCase(Locale.ROOT).startsWith("x-mcp-");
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

    /**
     * The one form in which a request's body is sent.
     *
     * @param source its {@code requestBody}
     * @param schema of what a caller supplies: a string for text, and a {@link FileSchema file} wherever bytes go
     * @param encoding how the fields of a form are written, where the description says
     */
    public record Body(
            Source source,
            String mediaType,
            boolean required,
            Schema schema,
            Map<String, Operation.Encoding> encoding) {
        public MediaKind kind() {
            return schema.marked(Marks.FILE) ? MediaKind.BYTES : MediaKind.of(mediaType);
        }

        public boolean isMergePatch() {
            return List.of(MERGE_PATCH, "application/strategic-merge-patch+json")
                    .contains(MediaTypes.essenceOf(mediaType));
        }

        /** OpenAPI calls a body optional if it says nothing, but descriptions that say nothing mostly forgot to. */
        public boolean isSaidToBeOptional() {
            return !required && source.has("required");
        }

        /** What a request may hold, which in a merge patch includes nulls. */
        public Schema sentSchema() {
            return isMergePatch() ? MergePatch.withNulls(schema) : schema;
        }

        public Body withSchema(Schema other) {
            return new Body(source, mediaType, required, other, encoding);
        }
    }

    /**
     * What one status brings.
     *
     * @param alsoStreams whether a request that accepts server-sent events may get those in place of JSON
     * @param mediaTypes those to ask for: the JSON one if there is one, or else all. None if no body is described
     * @param schema of the first of them
     */
    public record Reply(
            int status,
            boolean hasHeaders,
            boolean alsoStreams,
            List<String> mediaTypes,
            @Nullable Schema schema) {
        public @Nullable String mediaType() {
            return mediaTypes.isEmpty() ? null : mediaTypes.get(0);
        }

        /** Empty if no body is described. */
        public Optional<MediaKind> kind() {
            return mediaTypes.stream()
                    .findFirst()
                    .map(type -> type.contains("*") && schema != null && FileSchema.describesBytes(schema)
                            ? MediaKind.BYTES
                            : MediaKind.of(type));
        }

        public boolean isRedirect() {
            return status / 100 == 3;
        }

        public boolean isSuccess() {
            return status / 100 == 2;
        }

        public boolean isStream() {
            return !mediaTypes.isEmpty() && mediaTypes.get(0).startsWith(MediaTypes.EVENT_STREAM);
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
                .map(text -> CharUtils.isAsciiAlphanumeric(text.charAt(text.length() - 1)) ? text + "." : text)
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

    /** None for a file, whose properties say what to send and are not sent. */
    public Map<String, Schema> bodyFields() {
        return body == null || body.schema().marked(Marks.FILE)
                ? Map.of()
                : body.schema().properties();
    }

    public OperationContract withRequest(String newPath, List<Parameter> newParameters, @Nullable Body newBody) {
        return new OperationContract(
                source, id, method, newPath, newParameters, newBody, replies, credentialFields, secretNames);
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

    /** Whether its reply, if one is described, is JSON. */
    public boolean answersJson() {
        return result().flatMap(Reply::kind).orElse(MediaKind.JSON) == MediaKind.JSON;
    }

    /** Whether it describes no reply, though its statuses allow one, so that anything may come. */
    public boolean leavesReplyOpen() {
        return result().isEmpty()
                && !method.equals("HEAD")
                && (successes().isEmpty()
                        || successes().stream().anyMatch(reply -> reply.status() != 204 && reply.status() != 205));
    }

    /** Why its reply cannot be a tool's result as it is, as the rest of a sentence about the operation. */
    public Optional<String> needsHandler() {
        return result().filter(reply -> !answersJson()).flatMap(reply -> {
            if (reply.isStream()) {
                return Optional.of("answers with a stream of events, which need never end");
            }
            return secretNames.isEmpty() && replySchemas().noneMatch(Secrets::anyIn)
                    ? Optional.empty()
                    : Optional.of("answers %s with a secret in it, which the server can take out of JSON alone"
                            .formatted(reply.mediaType()));
        });
    }

    public static boolean isJson(@Nullable String mediaType) {
        return mediaType != null && MediaKind.of(mediaType) == MediaKind.JSON;
    }
}
