package dev.chartermcp.pact.verify;

import dev.chartermcp.pact.model.FilledRequest;
import dev.chartermcp.pact.model.PactInteraction;
import dev.chartermcp.pact.model.PactInteraction.Access;
import dev.chartermcp.pact.model.PactInteraction.Heading;
import dev.chartermcp.spi.ToolException;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replays interactions, each in its provider state. */
public final class Verifier {
    private static final Set<Integer> REFUSALS_OF_A_VALUE = Set.of(400, 404, 422);

    private final Provider provider;
    private final @Nullable StateClient states;
    private final Map<String, String> caller;

    /**
     * @param stateUrl without it, nothing that writes or needs a state is sent
     * @param caller the ids of who is calling, for where no state gives them
     */
    public Verifier(Provider provider, @Nullable URI stateUrl, Map<String, String> caller) {
        this.provider = provider;
        this.caller = caller;
        states = stateUrl == null ? null : new StateClient(stateUrl, provider);
    }

    public Outcome verify(PactInteraction interaction) throws InterruptedException {
        Heading heading = interaction.heading();
        if (states == null && heading.access() == Access.WRITES) {
            return Outcome.skipped(interaction, "It may write.");
        }
        if (states == null && heading.given() != null) {
            return Outcome.skipped(interaction, "It needs the state \"%s\".".formatted(heading.given()));
        }
        long began = System.nanoTime();
        List<String> problems = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        try {
            Provider.Exchange exchange = inItsState(interaction, problems);
            int status = exchange.reply().status();
            if (states == null && heading.access() == Access.READS_MADE_UP && REFUSALS_OF_A_VALUE.contains(status)) {
                return Outcome.skipped(
                        interaction,
                        "Its made-up arguments got HTTP %d. Give the example real ones, or a state.".formatted(status));
            }
            problems.addAll(0, new ReplyCheck(interaction, exchange).mismatches(notes));
        } catch (IOException | IllegalArgumentException | ToolException unanswered) {
            problems.add(0, String.valueOf(unanswered.getMessage()));
        }
        String tools = heading.tools().isEmpty() ? "" : String.join(", ", heading.tools()) + ": ";
        return new Outcome(
                heading.subject(),
                heading.name(),
                false,
                problems.stream()
                        .map(problem -> tools + provider.credentials().blank(problem))
                        .toList(),
                notes,
                Duration.ofNanos(System.nanoTime() - began));
    }

    /** A state that has been set up is torn down, whatever becomes of the request. */
    private Provider.Exchange inItsState(PactInteraction interaction, List<String> problems)
            throws IOException, InterruptedException {
        Heading heading = interaction.heading();
        Map<String, String> values = new HashMap<>(caller);
        String state = heading.given();
        if (states == null || state == null) {
            return provider.send(interaction, FilledRequest.of(interaction.request(), values));
        }
        Map<String, String> given = states.setUp(state);
        try {
            for (String name : heading.needs()) {
                if (!given.containsKey(name) && !caller.containsKey(name)) {
                    throw new IOException(
                            "The state \"%s\" must answer with a JSON object that has %s.".formatted(state, name));
                }
            }
            values.putAll(given);
            return provider.send(interaction, FilledRequest.of(interaction.request(), values));
        } finally {
            try {
                states.tearDown(state);
            } catch (IOException refused) {
                problems.add(String.valueOf(refused.getMessage()));
            }
        }
    }
}
