package dev.chartermcp.embedded.ignitionrag.chat;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.Passage;
import dev.chartermcp.api.ignitionrag.model.Skill;
import dev.chartermcp.api.ignitionrag.model.SkillExample;
import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.agents.AgentSources;
import dev.chartermcp.embedded.ignitionrag.assist.Grounding;
import dev.chartermcp.embedded.ignitionrag.stored.Lists;
import dev.chartermcp.embedded.llm.Message;
import dev.chartermcp.embedded.llm.Prompt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an agent's model is told: its role, its skills and what was retrieved. */
record Briefing(Agent agent, List<Skill> skills, @Nullable String citationFormat) {

    Prompt prompt(List<Message> history, String question) {
        Prompt prompt = Prompt.of(history)
                .then(Message.user(question))
                .temperature(requireNonNull(agent.getTemperature()) / 100)
                .maxTokens(agent.getMaxTokens())
                .system(agent.getSystemPrompt())
                .system(agent.getInstructions())
                .system(citations());
        for (Skill skill : skills) {
            prompt = prompt.system(describe(skill));
        }
        return prompt;
    }

    Prompt prompt(List<Message> history, String question, List<Passage> passages) {
        Prompt prompt = prompt(history, question);
        return AgentSources.collectionIds(agent).isEmpty() ? prompt : prompt.system(Grounding.on(passages));
    }

    private @Nullable String citations() {
        return citationFormat == null
                ? null
                : switch (citationFormat) {
                    case "footnote" ->
                        "Cite the source of each fact with a numbered footnote, and list the footnotes at the end.";
                    case "inline" -> "Name the source of each fact in the sentence that states it.";
                    default -> "Put the source of each fact after it, in square brackets.";
                };
    }

    private static String describe(Skill skill) {
        List<SkillExample> examples = Lists.orEmpty(skill.getExamples());
        return "Skill: " + skill.getName()
                + line("", skill.getDescription())
                + line("", skill.getInstructions())
                + line("Constraints: ", skill.getConstraints())
                + line(
                        "It uses the tools of these MCP servers: ",
                        String.join(", ", Lists.orEmpty(skill.getMcpServerRefs())))
                + line("Examples: ", examples.isEmpty() ? null : Json.MAPPER.writeValueAsString(examples));
    }

    private static String line(String label, @Nullable String text) {
        return text == null || text.isBlank() ? "" : "\n" + label + text;
    }
}
