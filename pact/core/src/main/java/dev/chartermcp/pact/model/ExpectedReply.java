package dev.chartermcp.pact.model;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.MediaTypes;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * The reply that an interaction expects.
 *
 * @param response as Pact writes it, and never changed
 * @param pin what gives it its body and that body's rules, unless it has them
 * @param content text or bytes for the mock to send, which no backend is held to
 */
public record ExpectedReply(
        ObjectNode response, @Nullable Pin pin, @Nullable String content) {
    /** The types that a tool shows as text. */
    private static final String TEXTUAL = "text/.*|application/[^;]*(xml|yaml|toml|sql|graphql|javascript|json).*";

    public static ExpectedReply ofStatus(int status) {
        return new ExpectedReply(Json.object().put("status", status), null, null);
    }

    public static ExpectedReply ofJson(int status, String mediaType, Pin pin) {
        ObjectNode response = Json.object().put("status", status);
        String type = MediaTypes.isJson(mediaType) && !MediaTypes.isChoice(mediaType)
                ? MediaTypes.essenceOf(mediaType)
                : MediaTypes.JSON;
        response.putObject("headers").put(PactRequest.CONTENT_TYPE, type);
        return new ExpectedReply(response, pin, null);
    }

    /** A tool passes content on as it comes, so all that it relies on is that text stays text. */
    public static ExpectedReply ofContent(int status, String mediaType, String content) {
        ObjectNode response = Json.object().put("status", status);
        if (MediaTypes.isText(mediaType) && !MediaTypes.isChoice(mediaType)) {
            String essence = MediaTypes.essenceOf(mediaType);
            response.putObject("headers").put(PactRequest.CONTENT_TYPE, essence);
            String own = Pattern.matches(TEXTUAL, essence) ? "" : "|" + essence.replaceAll("[.+]", "[$0]") + ".*";
            Rules.regex(response, "header", PactRequest.CONTENT_TYPE, TEXTUAL + own);
        }
        return new ExpectedReply(response, null, content);
    }

    public int status() {
        return response.path("status").intValue();
    }

    public ObjectNode toJson(Pin.Reader reader) {
        ObjectNode json = response.deepCopy();
        if (pin != null) {
            json.set("body", pin.example(reader));
            pin.addRules(json, "$", reader);
        } else if (content != null && reader == Pin.Reader.SERVER) {
            json.put("body", content)
                    .withObjectProperty("headers")
                    .putIfAbsent(PactRequest.CONTENT_TYPE, json.stringNode(MediaTypes.TEXT));
        }
        return json;
    }
}
