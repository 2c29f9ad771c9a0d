package dev.chartermcp.embedded.ignitionrag.executors.llm;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.embedded.ignitionrag.assist.Grounding;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.expressions.Templates;
import dev.chartermcp.embedded.llm.Completion;
import dev.chartermcp.embedded.llm.LlmException;
import dev.chartermcp.embedded.llm.Prompt;
import dev.chartermcp.nodes.Port;
import dev.chartermcp.nodes.types.LlmChatConfig;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** The prompt and answer of a node that has the config of llm.chat. */
final class ChatPrompts {
    private static final Pattern USES_QUERY = Pattern.compile("\\{\\{[{&]?\\s*query\\s*}}");
    private static final Pattern TESTS_QUERY = Pattern.compile("\\{\\{[#^]\\s*query\\s*}}");

    private ChatPrompts() {}

    static Prompt of(NodeCall call) {
        LlmChatConfig config = call.config(LlmChatConfig.class);
        ObjectNode scope = call.scope();
        if (call.has("query")) {
            scope.set("value", call.value("query"));
        }
        String instructions = requireNonNullElse(config.getSystemPrompt(), "");
        String templates = instructions + config.getPrompt();
        if (TESTS_QUERY.matcher(templates).find()) {
            // A section asks whether an object has a query, not whether there is an object.
            if (scope.path("query").isObject()) {
                scope.remove("query");
            }
        } else if (USES_QUERY.matcher(templates).find()) {
            // A prompt of the user's own may need no query, so the lack of one is an error only if the prompt names it.
            scope.put("query", call.query());
        }
        return Prompt.of(Templates.text(config.getPrompt(), scope))
                .system(Templates.text(instructions, scope))
                .system(call.has(Port.DOCUMENTS) ? Grounding.on(call.documents()) : null)
                .temperature(config.getTemperature())
                .maxTokens(config.getMaxTokens());
    }

    /** The text of {@code completion}. Half an answer looks like a whole one to the nodes after it. */
    static Outcome answer(NodeCall call, Completion completion) {
        completion.cutOff().ifPresent(cause -> {
            if (!call.config(LlmChatConfig.class).getAllowCutOff()) {
                throw LlmException.cutOff(cause + " To pass on what it wrote, set allowCutOff.");
            }
            call.warn(cause);
        });
        if (completion.text().isBlank()) {
            throw completion.emptiness();
        }
        return Outcome.of("answer", completion.text());
    }

    static void check(Preflight preflight) {
        LlmChatConfig config = preflight.config(LlmChatConfig.class);
        preflight.require("prompt", () -> Templates.check(config.getPrompt()));
        preflight.require("systemPrompt", () -> Templates.check(requireNonNullElse(config.getSystemPrompt(), "")));
    }
}
