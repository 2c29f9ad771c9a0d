package dev.chartermcp.server.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.ToolException;
import io.netty.handler.codec.http.HttpHeaders;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** A whole reply, of any status. */
public final class BackendReply {
    /** Sixteen megabytes of {@code {},{},…} would make a tree larger than the heap. */
    private static final int MAX_TOKENS = 2_000_000;

    private static final JsonFactory LIMITED = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxTokenCount(MAX_TOKENS).build())
            .build();

    private final int status;
    private final HttpHeaders headers;
    private final byte[] body;

    BackendReply(int status, HttpHeaders headers, byte[] body) {
        this.status = status;
        this.headers = headers;
        this.body = body;
    }

    public int status() {
        return status;
    }

    public boolean succeeded() {
        return status >= 200 && status < 300;
    }

    public boolean isEmpty() {
        return body.length == 0;
    }

    HttpHeaders headers() {
        return headers;
    }

    /** The body, or a missing node if it cannot be read as JSON. */
    public JsonNode jsonIfAny() {
        try {
            return json();
        } catch (ToolException unreadable) {
            return MissingNode.getInstance();
        }
    }

    /** The body, or a tool error that says what came instead. */
    public JsonNode json() {
        try (JsonParser parser = LIMITED.createParser(ObjectReadContext.empty(), body)) {
            JsonNode json = Json.MAPPER.readTree(parser);
            if (json == null) {
                throw BackendErrors.badReply("was empty");
            }
            return json;
        } catch (StreamConstraintsException overLimit) {
            throw ReplyBody.tooLarge("%d JSON tokens, or is nested too deeply".formatted(MAX_TOKENS));
        } catch (JacksonException | NumberFormatException notJson) {
            boolean html = new String(body, UTF_8).stripLeading().startsWith("<");
            throw BackendErrors.badReply(html ? "was an HTML page, not JSON" : "was cut off or is not JSON");
        }
    }
}
