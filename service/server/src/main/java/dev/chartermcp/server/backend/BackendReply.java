package dev.chartermcp.server.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import io.netty.handler.codec.http.HttpHeaders;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** A whole reply, of any status. */
public final class BackendReply {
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

    /** The body, or a missing node if it is empty or not JSON. */
    public JsonNode jsonIfAny() {
        try {
            return Json.MAPPER.readTree(body);
        } catch (JacksonException notJson) {
            return MissingNode.getInstance();
        }
    }

    /** The body, or a tool error that says what came instead. */
    public JsonNode json() {
        JsonNode json = jsonIfAny();
        if (!json.isMissingNode()) {
            return json;
        }
        if (isEmpty()) {
            throw BackendErrors.badReply("was empty");
        }
        boolean html = new String(body, UTF_8).stripLeading().startsWith("<");
        throw BackendErrors.badReply(html ? "was an HTML page, not JSON" : "was cut off or is not JSON");
    }
}
