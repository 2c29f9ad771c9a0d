package dev.chartermcp.core.call;

import static dev.chartermcp.mcp.ToolResult.textBlock;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.backend.BackendReply;
import dev.chartermcp.core.backend.SecretMask;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.contract.MediaTypes;
import java.util.Base64;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** A reply that is not read as JSON: text, or bytes, by the type that it came with. */
final class ReplyContent {
    private final BackendReply reply;
    private final String type;
    private final @Nullable String text;

    ReplyContent(BackendReply reply) {
        this.reply = reply;
        type = MediaTypes.essenceOf(reply.mediaType());
        text = type.isEmpty() || MediaTypes.isText(type) || MediaTypes.isJson(type) ? reply.exactText() : null;
    }

    /** Null if it is bytes. */
    @Nullable
    String text() {
        return text;
    }

    /** Whether it is a web page, such as a proxy shows to someone who has not signed in. */
    boolean isPage() {
        return text != null
                && (type.equals("text/html") || Strings.CI.startsWithAny(start(), "<!doctype html", "<html"));
    }

    /** Whether it sets out to be one JSON value, and not one on each line. */
    boolean opensAsJson() {
        return text != null
                && (type.isEmpty() || MediaTypes.isJson(type))
                && Strings.CS.startsWithAny(start(), "{", "[")
                && !isLines(text);
    }

    /** The fitting content block. {@code uri} names bytes that are neither an image nor a sound. */
    ObjectNode asBlock(String uri, SecretMask credentials) {
        if (text != null) {
            return textBlock(text);
        }
        if (type.startsWith("image/") || type.startsWith("audio/")) {
            return Json.object()
                    .put("type", StringUtils.substringBefore(type, '/'))
                    .put("data", base64(credentials))
                    .put("mimeType", type);
        }
        ObjectNode block = Json.object().put("type", "resource");
        block.putObject("resource")
                .put("uri", uri)
                .put("mimeType", typeOfBytes())
                .put("blob", base64(credentials));
        return block;
    }

    /** A string, or an object in the form of a file argument. */
    JsonNode asValue(SecretMask credentials) {
        return text != null
                ? StringNode.valueOf(text)
                : Json.object().put("base64", base64(credentials)).put("mediaType", typeOfBytes());
    }

    private static boolean isLines(String text) {
        return text.indexOf('\n') >= 0
                && text.lines()
                        .map(String::strip)
                        .allMatch(line -> line.isEmpty() || (line.startsWith("{") && line.endsWith("}")));
    }

    private String start() {
        return StringUtils.left(requireNonNull(text), 1024).strip();
    }

    private String typeOfBytes() {
        return type.isEmpty() ? MediaTypes.BYTES : type;
    }

    /** Encoded, a credential would pass every later check, and blanking it would corrupt the file. */
    private String base64(SecretMask credentials) {
        if (credentials.isIn(new String(reply.bytes(), ISO_8859_1))) {
            throw BackendException.badReply("holds the credential that it was sent, so it is withheld");
        }
        return Base64.getEncoder().encodeToString(reply.bytes());
    }
}
