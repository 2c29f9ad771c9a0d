package dev.chartermcp.embedded.ignitionrag.executors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.chartermcp.common.JsonText;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Unicode;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import dev.chartermcp.embedded.ignitionrag.expressions.Templates;
import java.net.URLEncoder;
import java.util.stream.Stream;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import tools.jackson.databind.JsonNode;

/** Writes a node's value as what its {@code Content-Type} says it is, or fails the node. */
final class RequestBodies {
    private RequestBodies() {}

    static String write(String contentType, JsonNode value) {
        MediaType type = parsed(contentType);
        if (type.getCharset() != null && !type.getCharset().equals(UTF_8)) {
            throw refusal("A body is sent in UTF-8, so Content-Type cannot name another charset.");
        }
        if (type.getSubtype().endsWith("json") && !type.getSubtype().endsWith("ndjson")) {
            return JsonText.of(value);
        }
        if (value.isString()) {
            return Unicode.requireWhole("The body", value.stringValue());
        }
        if (type.equalsTypeAndSubtype(MediaType.APPLICATION_FORM_URLENCODED) && value.isObject()) {
            return value.propertyStream()
                    .flatMap(field -> pairs(field.getKey(), field.getValue()))
                    .collect(joining("&"));
        }
        if (type.equalsTypeAndSubtype(MediaType.TEXT_PLAIN) || type.getSubtype().contains("json")) {
            return JsonText.of(value);
        }
        throw refusal(
                "This value cannot be written as that Content-Type. A form takes an object, and any other type but"
                        + " JSON takes text, as from transform.template.");
    }

    /** A list repeats its name. Servers disagree on how anything deeper is written. */
    private static Stream<String> pairs(String name, JsonNode value) {
        return (value.isArray() ? value.valueStream() : Stream.of(value)).map(item -> {
            if (item.isContainer()) {
                throw refusal(
                        "The form field %s is nested. Give each part a field, named as the server wants, such as a[b]."
                                .formatted(name));
            }
            return encoded(name) + "=" + encoded(Templates.plain(item));
        });
    }

    private static String encoded(String text) {
        return URLEncoder.encode(Unicode.requireWhole("The body", text), UTF_8);
    }

    private static MediaType parsed(String contentType) {
        try {
            return MediaType.parseMediaType(contentType);
        } catch (InvalidMediaTypeException malformed) {
            throw refusal("The Content-Type header is not a media type.");
        }
    }

    private static ApiException refusal(String reason) {
        return NodeFailure.because("INVALID_BODY", reason);
    }
}
