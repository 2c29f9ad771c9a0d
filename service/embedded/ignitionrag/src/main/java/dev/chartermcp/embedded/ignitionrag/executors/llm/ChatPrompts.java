package dev.chartermcp.embedded.ignitionrag.executors.llm;

import dev.chartermcp.embedded.ignitionrag.assist.Grounding;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.expressions.Templates;
import dev.chartermcp.embedded.llm.Prompt;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.types.LlmChatConfig;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** The prompt of a node that has the config of llm.chat. */
final class ChatPrompts {
    private static final Pattern USES_QUERY = Pattern.compile("\\{\\{ *query *}}");

    private ChatPrompts() {}

    static Prompt of(NodeCall call) {
        LlmChatConfig config = call.config(LlmChatConfig.class);
        ObjectNode scope = call.scope();
        if (call.has("query")) {
            scope.set("value", call.value("query"));
        }
        // A prompt of the user's own may need no query, so the lack of one is an error only if the prompt names it.
        if (USES_QUERY.matcher(config.getPrompt()).find()) {
            scope.put("query", call.query());
        }
        return Prompt.of(Templates.text(config.getPrompt(), scope))
                .system(config.getSystemPrompt())
                .system(call.has(Port.DOCUMENTS) ? Grounding.on(call.documents()) : null)
                .temperature(config.getTemperature())
                .maxTokens(config.getMaxTokens());
    }

    static void check(Preflight preflight) {
        preflight.require(
                "prompt",
                () -> Templates.check(preflight.config(LlmChatConfig.class).getPrompt()));
    }
}
