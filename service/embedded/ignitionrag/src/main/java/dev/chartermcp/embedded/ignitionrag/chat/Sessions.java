package dev.chartermcp.embedded.ignitionrag.chat;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.api.ignitionrag.model.Agent;
import dev.chartermcp.api.ignitionrag.model.ChatMessage;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.llm.Message;
import dev.chartermcp.storage.Database;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Conversations. Each is private to one user and one agent, whatever the scope of the key. */
@Component
final class Sessions {
    /** The largest {@code contextWindowSize}. */
    private static final int MESSAGES_KEPT = 50;

    private static final String SESSION =
            "organization_id = :organization AND user_id = :user AND partner_id = :partner AND session_id = :session";
    private static final String NEWEST = "FROM chat_messages WHERE " + SESSION + " ORDER BY id DESC";

    private final Database database;

    Sessions(Database database) {
        this.database = database;
    }

    /** The turns that fit the agent's window, oldest first. */
    List<Message> history(Tenant tenant, Agent agent, Question question) {
        List<ChatMessage> all = question.history() == null ? stored(tenant, agent, question) : question.history();
        return all.stream()
                .skip(Math.max(0, all.size() - requireNonNull(agent.getContextWindowSize())))
                .filter(turn -> !turn.getContent().isBlank())
                // Some models refuse a conversation that the assistant opens.
                .dropWhile(turn -> !turn.getRole().equals("user"))
                .map(turn -> turn.getRole().equals("user")
                        ? Message.user(turn.getContent())
                        : Message.assistant(turn.getContent()))
                .toList();
    }

    void remember(Tenant tenant, Agent agent, Question question, String answer) {
        if (question.sessionId() == null) {
            return;
        }
        database.atomically(() -> {
            inSession("""
                    INSERT INTO chat_messages (organization_id, user_id, partner_id, session_id, role, content)
                    VALUES (:organization, :user, :partner, :session, 'user', :question),
                           (:organization, :user, :partner, :session, 'assistant', :answer)""", tenant, agent, question)
                    .param("question", question.text())
                    .param("answer", answer)
                    .update();
            inSession(
                            "DELETE FROM chat_messages WHERE id IN (SELECT id " + NEWEST + " LIMIT -1 OFFSET "
                                    + MESSAGES_KEPT + ")",
                            tenant,
                            agent,
                            question)
                    .update();
        });
    }

    private List<ChatMessage> stored(Tenant tenant, Agent agent, Question question) {
        return inSession(
                        "SELECT role, content FROM chat_messages WHERE " + SESSION + " ORDER BY id",
                        tenant,
                        agent,
                        question)
                .query((row, number) -> new ChatMessage().role(row.getString(1)).content(row.getString(2)))
                .list();
    }

    private JdbcClient.StatementSpec inSession(String sql, Tenant tenant, Agent agent, Question question) {
        return database.jdbc()
                .sql(sql)
                .param("organization", tenant.organizationId())
                .param("user", tenant.userId())
                .param("partner", agent.getId())
                .param("session", question.sessionId());
    }
}
