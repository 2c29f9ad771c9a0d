package dev.chartermcp.embedded.ignitionrag.chat;

import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.embedded.ignitionrag.agenttools.Toolbox;
import dev.chartermcp.embedded.llm.Completion;
import dev.chartermcp.embedded.llm.Llm;
import dev.chartermcp.embedded.llm.Message;
import dev.chartermcp.embedded.llm.Prompt;
import dev.chartermcp.embedded.llm.ToolCall;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** One agent, ready to answer: it retrieves, then lets its model call tools until the model has its answer. */
final class Responder implements AutoCloseable {
    private static final int MAX_TOOL_ROUNDS = 8;

    private final Inquiry inquiry;
    private final Llm llm;
    private final Briefing briefing;
    private final Toolbox tools;
    private final Function<String, List<Passage>> search;

    Responder(Inquiry inquiry, Llm llm, Briefing briefing, Toolbox tools, Function<String, List<Passage>> search) {
        this.inquiry = inquiry;
        this.llm = llm;
        this.briefing = briefing;
        this.tools = tools;
        this.search = search;
    }

    /** Gives the text that {@code onToken} received, which includes what the model said between tool calls. */
    String answer(String question, List<Message> history, Consumer<String> onToken) {
        Prompt prompt =
                briefing.prompt(history, question, search.apply(question)).tools(tools.definitions());
        for (Map.Entry<String, String> missing : tools.unavailable().entrySet()) {
            inquiry.unavailable(missing.getKey(), missing.getValue());
            prompt = prompt.system("The " + missing.getKey() + " is unavailable. Say so if the question needs it.");
        }
        StringBuilder said = new StringBuilder();
        Consumer<String> tokens = onToken.andThen(said::append);
        for (int round = 0; round < MAX_TOOL_ROUNDS; round++) {
            Completion turn = ask("Answer", prompt, tokens);
            // A call that was cut off may lack some of its arguments, so it is not run.
            if (turn.toolCalls().isEmpty() || turn.cutOff().isPresent()) {
                return said.toString();
            }
            if (!turn.text().isBlank()) {
                tokens.accept("\n\n");
            }
            prompt = prompt.then(turn.asMessage());
            for (ToolCall call : turn.toolCalls()) {
                prompt = prompt.then(inquiry.callTool(tools, call));
            }
        }
        ask(
                "Answer",
                prompt.tools(List.of()).system("No more tools can be called. Answer with what you have."),
                tokens);
        return said.toString();
    }

    /** An answer in the agent's voice from {@code material} alone, with no retrieval and no tools. */
    String conclude(String question, List<Message> history, String material, Consumer<String> onToken) {
        return ask("Synthesise", briefing.prompt(history, question).system(material), onToken)
                .text();
    }

    Llm llm() {
        return llm;
    }

    @Override
    public void close() {
        tools.close();
    }

    private Completion ask(String purpose, Prompt prompt, Consumer<String> onToken) {
        Completion turn = inquiry.callModel(
                purpose, prompt.messages().get(prompt.messages().size() - 1).text(), () -> llm.stream(prompt, onToken));
        if (turn.text().isBlank()
                && (turn.toolCalls().isEmpty()
                        || prompt.tools().isEmpty()
                        || turn.cutOff().isPresent())) {
            throw turn.emptiness();
        }
        inquiry.turnEnded(turn);
        return turn;
    }
}
