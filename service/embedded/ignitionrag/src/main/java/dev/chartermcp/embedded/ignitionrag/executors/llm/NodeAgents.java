package dev.chartermcp.embedded.ignitionrag.executors.llm;

import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.embedded.ignitionrag.agents.AgentStore;
import dev.chartermcp.embedded.ignitionrag.chat.AgentRuntime;
import dev.chartermcp.embedded.ignitionrag.chat.Answer;
import dev.chartermcp.embedded.ignitionrag.chat.Depth;
import dev.chartermcp.embedded.ignitionrag.engine.NodeCall;
import dev.chartermcp.embedded.ignitionrag.engine.Outcome;
import dev.chartermcp.embedded.ignitionrag.engine.Preflight;
import dev.chartermcp.embedded.ignitionrag.executors.NodeModels;
import dev.chartermcp.embedded.llm.LlmException;
import java.util.List;
import org.springframework.stereotype.Component;

/** Agents as nodes ask them. */
@Component
final class NodeAgents {
    private record Result(String answer, List<Passage> sources) {}

    private final AgentStore agents;
    private final AgentRuntime runtime;
    private final NodeModels models;

    NodeAgents(AgentStore agents, AgentRuntime runtime, NodeModels models) {
        this.agents = agents;
        this.runtime = runtime;
        this.models = models;
    }

    Outcome ask(NodeCall call, String agentId, Depth depth) {
        Answer answer = runtime.ask(call.tenant(), agentId, call.query(), depth, call::emitToken);
        if (answer.cutOff() != null) {
            throw LlmException.cutOff(answer.cutOff());
        }
        answer.warnings().forEach(call::warn);
        return Outcome.of("result", new Result(answer.text(), answer.sources()));
    }

    void check(Preflight preflight, String agentId) {
        models.check(preflight);
        preflight.expect(
                () -> agents.requireActive(preflight.tenant(), agentId),
                "Set agentId to an active agent from list_agents.");
    }
}
