package dev.chartermcp.spi.contract;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One operation of the backend's OpenAPI.
 *
 * @param method in upper case
 * @param path a template such as {@code /agents/{agentId}}. It may end in {@code /}, may hold a fixed {@code ?a=b}, and
 *     may end in a {@code #fragment}, which only tells operations apart and is never sent
 * @param replies every documented status
 * @param credentialFields where the request carries the server's credential; none is a parameter or in the body's schema
 * @param secretNames properties to remove from a reply wherever its schema does not list them
 */
public record Operation(
        String id,
        String method,
        String path,
        List<Parameter> parameters,
        @Nullable Body body,
        List<Reply> replies,
        List<CredentialField> credentialFields,
        List<String> secretNames) {

    /** {@code place} is the query, a header, a cookie or a field of the body. */
    public record CredentialField(Binding.Place place, String name) {}

    /**
     * A value outside the body.
     *
     * @param in {@code path}, {@code query}, {@code header} or {@code cookie}
     * @param mediaType that of a {@code content} parameter, which is written whole and has no use for a style
     * @param supplied sent when nothing else gives a value: a required parameter's default, or its only value
     */
    public record Parameter(
            String name,
            String in,
            boolean required,
            JsonNode schema,
            Style style,
            boolean explode,
            boolean allowReserved,
            @Nullable String mediaType,
            @Nullable JsonNode supplied) {

        /** One that is written as OpenAPI's defaults for its place say. */
        public static Parameter plain(String name, Binding.Place place, boolean required, JsonNode schema) {
            boolean isForm = place == Binding.Place.QUERY || place == Binding.Place.COOKIE;
            String in = place.name().toLowerCase(Locale.ROOT);
            return new Parameter(
                    name, in, required, schema, isForm ? Style.FORM : Style.SIMPLE, isForm, false, null, null);
        }

        public Binding.Place place() {
            return Binding.Place.valueOf(in.toUpperCase(Locale.ROOT));
        }
    }

    /** OpenAPI's ways to write a list or an object as text, and Swagger's {@code tsv}. */
    public enum Style {
        SIMPLE,
        LABEL,
        MATRIX,
        FORM,
        SPACE_DELIMITED,
        PIPE_DELIMITED,
        TAB_DELIMITED,
        DEEP_OBJECT
    }

    /**
     * The request's body, in the one media type that is sent.
     *
     * @param schema may have {@link Marks#FILE} at its root, or in a form on a field or a field's items
     * @param encoding how the fields of a form are written, by name, where the description says
     */
    public record Body(String mediaType, boolean required, JsonNode schema, Map<String, Encoding> encoding) {}

    /** A form's field is written in its {@code style} if it has one, and otherwise by its {@code contentType}. */
    public record Encoding(
            @Nullable String contentType, @Nullable Style style, boolean explode, boolean allowReserved) {}

    /** The media type and schema are absent for a reply without a body. With {@code alsoStreams}, events may be asked for in place of JSON. */
    public record Reply(
            int status,
            @Nullable String mediaType,
            @Nullable JsonNode schema,
            boolean alsoStreams) {}

    /** Whether it describes a success as text or bytes, and none as JSON. Such a reply is content, even if it is JSON. */
    public boolean answersWithFile() {
        boolean found = false;
        for (Reply reply : replies) {
            String type = reply.status() / 100 == 2 ? reply.mediaType() : null;
            if (type != null && (type.equals(MediaTypes.JSON) || type.equals("*/*") || MediaTypes.isJson(type))) {
                return false;
            }
            found |= type != null;
        }
        return found;
    }

    /** The same operation on another path. */
    public Operation at(String otherPath) {
        return new Operation(id, method, otherPath, parameters, body, replies, credentialFields, secretNames);
    }

    /** The schema of its body, if it takes one. */
    public @Nullable JsonNode bodySchema() {
        return body == null ? null : body.schema();
    }
}
