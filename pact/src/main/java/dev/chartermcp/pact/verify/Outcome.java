package dev.chartermcp.pact.verify;

import dev.chartermcp.pact.model.PactInteraction;
import java.time.Duration;
import java.util.List;

/**
 * How one interaction fared. It passed if it was not skipped and has no problems.
 *
 * @param notes why it was skipped, or what the reply gave no chance to check
 */
public record Outcome(
        String subject, String name, boolean skipped, List<String> problems, List<String> notes, Duration took) {
    public static Outcome skipped(PactInteraction interaction, String reason) {
        return new Outcome(
                interaction.heading().subject(), interaction.name(), true, List.of(), List.of(reason), Duration.ZERO);
    }

    public boolean failed() {
        return !problems.isEmpty();
    }
}
