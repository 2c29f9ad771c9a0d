package dev.chartermcp.embedded.ignitionrag.chat;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.assist.Task;
import dev.chartermcp.embedded.llm.Message;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Splits a question into parts, researches each with the agent's collections and tools, and writes one answer. */
final class DeepResearch {
    private static final int MAX_TASKS = 5;

    private static final Task PLAN = new Task("""
            Plan the research for the question: split it into 2 to %d smaller questions that together cover it. \
            Each is researched alone, so it must make sense without the conversation or the others.""".formatted(MAX_TASKS), """
            {"tasks": {"type": "array", "minItems": 1, "items": {"type": "string", "minLength": 1}}}""");

    private record Finding(String question, String finding) {}

    private final Inquiry inquiry;
    private final Responder responder;

    DeepResearch(Inquiry inquiry, Responder responder) {
        this.inquiry = inquiry;
        this.responder = responder;
    }

    String answer(String question, List<Message> history) {
        inquiry.report("deep_status", progress("Planning the research"));
        List<String> tasks = plan(question, history);
        List<Finding> findings = new ArrayList<>();
        for (String task : tasks) {
            String place = "%d of %d".formatted(findings.size() + 1, tasks.size());
            inquiry.report("deep_task", progress("Researching " + place).put("task", task));
            String finding = responder.answer(task, List.of(), token -> {});
            findings.add(new Finding(task, finding));
            inquiry.report("deep_finding", progress("Finished " + place).put("content", finding));
        }
        inquiry.report("deep_status", progress("Writing the synthesis"));
        String material = "Write one answer from these research findings. Keep their sources, and say what stayed"
                + " unanswered or where they disagree.\n" + Json.MAPPER.writeValueAsString(findings);
        String synthesis = responder.conclude(question, history, material, inquiry::say);
        inquiry.report("deep_synthesis", Json.object().put("content", synthesis));
        return synthesis;
    }

    private List<String> plan(String question, List<Message> history) {
        record Material(List<String> conversationSoFar, String question) {}
        record Plan(List<String> tasks) {}
        Material material = new Material(history.stream().map(Message::text).toList(), question);
        Plan plan = inquiry.callModel("Plan", question, () -> PLAN.ask(responder.llm(), material, Plan.class));
        return plan.tasks().stream().distinct().limit(MAX_TASKS).toList();
    }

    private static ObjectNode progress(String message) {
        return Json.object().put("message", message);
    }
}
