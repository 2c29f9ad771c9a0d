package dev.chartermcp.embedded.ignitionrag.widgets;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.Widget;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.ignitionrag.agents.AgentStore;
import dev.chartermcp.embedded.ignitionrag.chat.AgentRuntime;
import dev.chartermcp.embedded.ignitionrag.chat.Answer;
import dev.chartermcp.embedded.ignitionrag.chat.Depth;
import dev.chartermcp.embedded.ignitionrag.chat.Question;
import dev.chartermcp.embedded.ignitionrag.stored.Stored;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Answers a widget's visitors, who are anonymous, on behalf of its owner. */
@Component
final class WidgetChat {
    private static final int MAX_QUERY_LENGTH = 4000;
    private static final int QUESTIONS_PER_MINUTE = 30;
    private static final String SESSION_PREFIX = "visit";

    /** Names the sources without quoting them, as a visitor may read only what the answer says. */
    record Reply(
            String sessionId,
            String answer,
            List<String> sources,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean cutOff) {}

    private record Minute(Instant start, int questions) {}

    private final AgentStore agents;
    private final AgentRuntime runtime;
    private final WidgetUsage usage;
    private final Clock clock;
    private final Map<String, Minute> minutes = new ConcurrentHashMap<>();

    WidgetChat(AgentStore agents, AgentRuntime runtime, WidgetUsage usage, Clock clock) {
        this.agents = agents;
        this.runtime = runtime;
        this.usage = usage;
        this.clock = clock;
    }

    Reply ask(Stored<Widget> stored, String query, @Nullable String earlierSessionId) {
        Widget widget = stored.value();
        if (query.isBlank() || query.length() > MAX_QUERY_LENGTH) {
            throw ApiException.invalid("query must be a text of 1 to " + MAX_QUERY_LENGTH + " characters.");
        }
        // Sessions are stored under the owner, so a visitor must not be able to name one of the owner's own.
        if (earlierSessionId != null && !earlierSessionId.matches(SESSION_PREFIX + "_[0-9a-f]{48}")) {
            throw ApiException.invalid("sessionId must be one from an earlier answer, or be left out.");
        }
        String sessionId = earlierSessionId == null ? Ids.secret(SESSION_PREFIX) : earlierSessionId;
        Agent agent = agent(stored.owner(), widget);
        admit(widget.getId());
        Answer answer = answer(stored.owner(), agent, new Question(query, Depth.QUICK, sessionId, null));
        usage.answered(widget.getId(), sessionId);
        return new Reply(
                sessionId,
                answer.text(),
                answer.sources().stream()
                        .flatMap(passage -> Stream.ofNullable(passage.getSource()))
                        .distinct()
                        .toList(),
                answer.cutOff() != null);
    }

    private Answer answer(Tenant owner, Agent agent, Question question) {
        try {
            return runtime.ask(owner, agent, question, (kind, data) -> {});
        } catch (ApiException failure) {
            // The message names the operator's endpoints.
            throw new ApiException(
                    failure.status(),
                    failure.code(),
                    "The assistant cannot answer now. Its owner finds the cause with list_traces.");
        }
    }

    private Agent agent(Tenant owner, Widget widget) {
        String agentId = widget.getAgentId();
        if (agentId == null && widget.getCollectionId() == null) {
            throw ApiException.invalid("This widget has neither an agent nor a collection to answer from.");
        }
        Agent agent = agentId == null
                ? AgentStore.plain().id(widget.getId()).name(widget.getName()).collectionId(widget.getCollectionId())
                : agents.requireActive(owner, agentId);
        return "custom".equals(widget.getLlmSource())
                ? agent.llmConfigId(widget.getLlmConfigId()).model(widget.getLlmModel())
                : agent;
    }

    /** The key is public and each question costs the owner a model call. */
    private void admit(String widgetId) {
        Instant start = clock.instant().truncatedTo(ChronoUnit.MINUTES);
        Minute minute = minutes.merge(
                widgetId,
                new Minute(start, 1),
                (last, fresh) -> last.start().equals(start) ? new Minute(start, last.questions() + 1) : fresh);
        if (minute.questions() > QUESTIONS_PER_MINUTE) {
            throw new ApiException(
                    429,
                    "RATE_LIMITED",
                    "A widget takes " + QUESTIONS_PER_MINUTE + " questions a minute. Try again shortly.");
        }
    }
}
