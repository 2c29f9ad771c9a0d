package dev.chartermcp.embedded.ignitionrag.chat;

import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.Trace;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Failures;
import dev.chartermcp.embedded.ignitionrag.agents.AgentStore;
import dev.chartermcp.embedded.ignitionrag.models.Models;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.ignitionrag.traces.Recording;
import dev.chartermcp.embedded.ignitionrag.traces.Traces;
import dev.chartermcp.embedded.llm.Message;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Puts questions to agents. Every method blocks until the answer is whole. */
@Component
public final class AgentRuntime {
    private final AgentStore agents;
    private final Models models;
    private final Responders responders;
    private final Sessions sessions;
    private final Traces traces;

    AgentRuntime(AgentStore agents, Models models, Responders responders, Sessions sessions, Traces traces) {
        this.agents = agents;
        this.models = models;
        this.responders = responders;
        this.sessions = sessions;
        this.traces = traces;
    }

    /** One question outside any conversation. */
    public Answer ask(Tenant tenant, String agentId, String query, Depth depth, Consumer<String> onToken) {
        return ask(tenant, ready(tenant, agentId), new Question(query, depth, null, null), (kind, data) -> {
            if (kind.equals(ChatListener.CHUNK)) {
                onToken.accept(data.toString());
            }
        });
    }

    public Answer ask(Tenant tenant, Agent agent, Question question, ChatListener listener) {
        Recording trace = traces.start(
                tenant,
                new Trace()
                        .kind("chat")
                        .name(agent.getName())
                        .agentId(agent.getId())
                        .input(Json.object().put("query", question.text()).put("sessionId", question.sessionId())));
        Inquiry inquiry = new Inquiry(tenant, listener, trace);
        try (Responder responder = responders.open(inquiry, agent, List.of())) {
            List<Message> history = sessions.history(tenant, agent, question);
            String text = question.depth() == Depth.DEEP
                    ? new DeepResearch(inquiry, responder).answer(question.text(), history)
                    : responder.answer(question.text(), history, inquiry::say);
            sessions.remember(tenant, agent, question, text);
            trace.complete(text);
            return inquiry.answer(text);
        } catch (RuntimeException failure) {
            if (failure instanceof CancellationException
                    || Thread.currentThread().isInterrupted()) {
                trace.cancel();
                throw failure;
            }
            ApiException explained = Failures.explain(failure);
            trace.fail(explained.getMessage());
            throw explained;
        }
    }

    /** The agent, if it could answer now. This lets a request be refused before its stream begins. */
    Agent ready(Tenant tenant, String agentId) {
        Agent agent = agents.requireActive(tenant, agentId);
        models.requireConfigured();
        return agent;
    }
}
