package dev.chartermcp.pact.verify;

import java.time.Duration;
import java.util.List;

/** How one interaction fared. It passed if it was not skipped and has no problems. */
public record Outcome(String subject, String name, boolean skipped, List<String> problems, Duration took) {

    public boolean failed() {
        return !problems.isEmpty();
    }
}
