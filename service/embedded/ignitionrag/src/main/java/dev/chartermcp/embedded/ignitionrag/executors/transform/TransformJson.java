package dev.chartermcp.embedded.ignitionrag.executors.transform;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.Nearest;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.NodeExecutor;
import dev.chartermcp.embedded.ignitionrag.engine.NodeFailure;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.nodes.types.NodeType;
import dev.chartermcp.nodes.types.TransformJsonConfig;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

@Component
final class TransformJson extends NodeExecutor<TransformJsonConfig> {

    TransformJson() {
        super(NodeType.TRANSFORM_JSON, TransformJsonConfig.class);
    }

    @Override
    protected Outcome run(TransformJsonConfig config, NodeCall call) {
        JsonNode value = config.getOperation().equals("parse") ? parsed(call.text("value")) : call.value("value");
        JsonNode part = part(value, config.getPath());
        return Outcome.of("value", config.getOperation().equals("stringify") ? part.toString() : part);
    }

    /** Models like to put a code fence around the JSON that they write. */
    private static JsonNode parsed(String text) {
        try {
            return Json.MAPPER
                    .readTree(text.strip().replaceAll("^```(?i:json)?|```$", ""))
                    .require();
        } catch (JacksonException malformed) {
            throw NodeFailure.because("INVALID_JSON", "The text is not JSON: " + malformed.getOriginalMessage());
        }
    }

    private static JsonNode part(JsonNode whole, String path) {
        if (path.contains("..")) {
            throw NodeFailure.because("PATH_NOT_FOUND", "A path names one place, so it cannot search with \"..\".");
        }
        JsonNode part = whole;
        for (String step : path.strip().replaceFirst("^\\$(?![^.\\[])", "").split("[.\\[\\]]", -1)) {
            if (step.isEmpty()) {
                continue;
            }
            JsonNode next =
                    part.isArray() && step.matches("\\d{1,9}") ? part.get(Integer.parseInt(step)) : part.get(step);
            if (next == null) {
                throw NodeFailure.because(
                        "PATH_NOT_FOUND",
                        "The value has no \"%s\" on the path %s. %s"
                                .formatted(step, path, Nearest.didYouMean(step, part.propertyNames()))
                                .strip());
            }
            part = next;
        }
        return part;
    }
}
