package dev.chartermcp.catalogues.ignitionrag.chat;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.api.ignitionrag.tools.ChatWithAgentOutput;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.LikelySecrets;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.http.codec.ServerSentEvent;

/** What an agent has said so far. Synchronized because the deadline reads it from a timer's thread. */
final class Transcript {
    private static final int CHARACTERS_PER_REPORT = 400;
    private static final int MAX_CHARACTERS = 16_000_000;
    private static final int MAX_MESSAGE_LENGTH = 2_000;

    private final BiConsumer<Integer, String> progress;
    private final StringBuilder answer = new StringBuilder();
    private final Sources sources = new Sources();
    private final Set<String> toolsCalled = new LinkedHashSet<>();
    private @Nullable String synthesis;
    private @Nullable EventData ending;
    private int characters;
    private int reports;
    private int nextReportAt;
    private boolean heard;

    Transcript(BiConsumer<Integer, String> progress) {
        this.progress = progress;
    }

    synchronized void add(ServerSentEvent<String> event) {
        heard = true;
        EventData data = EventData.of(event.data());
        characters += data.raw().length();
        if (characters > MAX_CHARACTERS) {
            throw BackendException.badReply("was a stream of over " + MAX_CHARACTERS + " characters");
        }
        switch (requireNonNullElse(event.event(), "")) {
            case "chunk" -> write(data.text("content"));
            case "sources" -> {
                sources.addAll(data.json());
                report("Found " + data.json().size() + " passages");
            }
            case "tool_call" ->
                data.field("name").ifPresent(name -> {
                    toolsCalled.add(name);
                    report("Calling " + name);
                });
            case "deep_status", "deep_task", "deep_finding", "status", "task", "finding" ->
                report(data.field("message").orElse("Researching"));
            case "deep_synthesis", "synthesis" ->
                synthesis = data.field("content", "result").orElse(synthesis);
            case "error" -> throw failure(data);
            case "done" -> ending = data;
            default -> {
                // Heartbeats, tool results, and whatever the platform adds later.
            }
        }
    }

    synchronized boolean isDone() {
        return ending != null;
    }

    synchronized ChatWithAgentOutput completed() {
        EventData done = requireNonNullElse(ending, EventData.of(null));
        List<String> warnings = done.json()
                .path("warnings")
                .valueStream()
                .flatMap(warning -> warning.stringValueOpt().stream())
                .map(Transcript::quoted)
                .toList();
        Optional<String> cutOff = done.field("cutOff").map(Transcript::quoted);
        return soFar().status(cutOff.isPresent() ? "partial" : "completed")
                .hint(cutOff.orElse(null))
                .warnings(warnings.isEmpty() ? null : warnings);
    }

    synchronized ChatWithAgentOutput partial() {
        if (!heard) {
            throw new ToolException("TIMEOUT", "The agent sent nothing in the time allowed.", "Try again later.");
        }
        return soFar().status("partial")
                .hint(
                        "Time ran out, so this is only what the agent had said by then. Ask a narrower question or use depth"
                                + " quick. For long research, run an agent.deep node with execute_workflow and poll get_execution_status.");
    }

    synchronized ToolException cutOff() {
        return new ToolException(
                "BACKEND_BAD_REPLY",
                "The agent's answer was cut off before its end.",
                "Ask again. Any tool that the agent called has already run.",
                Json.object().put("answerSoFar", answer.toString()));
    }

    /** The words may be the model provider's own, and hold its key. */
    private static ToolException failure(EventData data) {
        Optional<String> code = BackendException.codeAmong(
                Stream.of(data.json().path("code"), data.json().at("/details/code")));
        String message = data.field("error", "message")
                .or(() -> data.json().at("/error/message").stringValueOpt())
                .orElseGet(() -> data.json().isContainer() ? "" : data.text("error"));
        return new ToolException(
                code.orElse("AGENT_FAILED"),
                message.isBlank() ? "The agent failed." : quoted(message),
                "Check the agent's settings with get_agent. Where it is offered, list_traces with this agentId shows the step that failed.");
    }

    private static String quoted(String backendsWords) {
        return StringUtils.abbreviate(LikelySecrets.blank(backendsWords), MAX_MESSAGE_LENGTH);
    }

    private ChatWithAgentOutput soFar() {
        return new ChatWithAgentOutput()
                .answer(synthesis == null ? answer.toString() : synthesis)
                .sources(sources.best())
                .omittedSources(sources.omitted() == 0 ? null : sources.omitted())
                .toolsCalled(List.copyOf(toolsCalled));
    }

    private void write(String piece) {
        answer.append(piece);
        if (answer.length() >= nextReportAt) {
            nextReportAt = answer.length() + CHARACTERS_PER_REPORT;
            report("Writing the answer");
        }
    }

    private void report(String message) {
        progress.accept(++reports, message);
    }
}
