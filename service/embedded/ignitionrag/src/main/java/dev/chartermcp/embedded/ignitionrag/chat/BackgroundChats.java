package dev.chartermcp.embedded.ignitionrag.chat;

import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.ChatRequest;
import dev.chartermcp.api.ignitionrag.model.ChatRun;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.Failures;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.Timestamps;
import dev.chartermcp.embedded.ignitionrag.stored.JsonTable;
import dev.chartermcp.embedded.ignitionrag.stored.LateWrites;
import dev.chartermcp.embedded.ignitionrag.stored.Stored;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.llm.LlmException;
import dev.chartermcp.storage.Database;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Chats that outlive their request, for a caller that polls. */
@Component
final class BackgroundChats {
    private static final String RUNNING = "running";
    private static final int MAX_RUNNING_PER_ORGANIZATION = 20;

    private final Database database;
    private final JsonTable<ChatRun> table;
    private final AgentRuntime runtime;
    private final LateWrites late;

    /** The ids of the chats that should go on. */
    private final Set<String> live = ConcurrentHashMap.newKeySet();

    /** Endings that the database could not take yet. */
    private final Map<String, UnaryOperator<ChatRun>> unstored = new ConcurrentHashMap<>();

    BackgroundChats(Database database, AgentRuntime runtime, LateWrites late) {
        this.late = late;
        this.database = database;
        table = new JsonTable<>(database, "chats", "Chat", ChatRun.class);
        this.runtime = runtime;
        for (Stored<ChatRun> left : table.where("body ->> 'status' = 'running'", Map.of())) {
            end(
                    left.owner(),
                    left.value().getChatId(),
                    chat -> chat.status("failed")
                            .errorCode("INTERRUPTED")
                            .error("The backend stopped before the agent had answered. Ask again."));
        }
    }

    ChatRun start(Tenant tenant, String agentId, ChatRequest request) {
        Agent agent = runtime.ready(tenant, agentId);
        Question question = Question.of(request);
        String id = Ids.next("chat");
        ChatRun started = database.transaction(() -> {
            if (table.where("body ->> 'status' = 'running' AND organization_id = :organizationId", tenant.params())
                            .size()
                    >= MAX_RUNNING_PER_ORGANIZATION) {
                throw new ApiException(
                        403,
                        "LIMIT_EXCEEDED",
                        MAX_RUNNING_PER_ORGANIZATION + " chats are running already. Wait for one, or cancel it.");
            }
            return table.insert(
                    tenant,
                    id,
                    new ChatRun()
                            .chatId(id)
                            .status(RUNNING)
                            .agentId(agentId)
                            .sessionId(request.getSessionId())
                            .createdAt(Timestamps.now()));
        });
        live.add(id);
        Blocking.start(() -> run(tenant, id, agent, question));
        return started;
    }

    ChatRun get(Tenant tenant, String id) {
        UnaryOperator<ChatRun> ending = unstored.getOrDefault(id, UnaryOperator.identity());
        return ending.apply(table.require(tenant, id).value());
    }

    /** A chat that has ended stays as it ended. */
    ChatRun cancel(Tenant tenant, String id) {
        return end(tenant, id, chat -> chat.status("cancelled"));
    }

    @EventListener(ContextClosedEvent.class)
    void stopAll() {
        live.clear();
    }

    private void run(Tenant tenant, String id, Agent agent, Question question) {
        try {
            Answer answer = runtime.ask(tenant, agent, question, (kind, data) -> {
                if (!live.contains(id)) {
                    throw new CancellationException();
                }
            });
            end(
                    tenant,
                    id,
                    chat -> (answer.cutOff() == null
                                    ? chat.status("completed")
                                    : chat.status("failed")
                                            .errorCode(LlmException.CUT_OFF)
                                            .error(answer.cutOff()))
                            .warnings(answer.warnings().isEmpty() ? null : answer.warnings())
                            .answer(answer.text())
                            .sources(answer.sources())
                            .toolsCalled(answer.toolsCalled()));
        } catch (RuntimeException thrown) {
            if (live.contains(id)) {
                ApiException failure = Failures.explain(thrown);
                UnaryOperator<ChatRun> failed = chat ->
                        chat.status("failed").error(failure.getMessage()).errorCode(failure.code());
                unstored.put(id, failed);
                late.store(() -> {
                    end(tenant, id, failed);
                    unstored.remove(id);
                });
            }
        }
    }

    private ChatRun end(Tenant tenant, String id, UnaryOperator<ChatRun> outcome) {
        ChatRun ended = table.update(
                        tenant,
                        id,
                        null,
                        chat -> chat.getStatus().equals(RUNNING)
                                ? outcome.apply(chat).completedAt(Timestamps.now())
                                : chat)
                .value();
        live.remove(id);
        return ended;
    }
}
