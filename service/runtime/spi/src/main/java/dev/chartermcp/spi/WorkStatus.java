package dev.chartermcp.spi;

/** What the {@code status} of a backend's long-running work means. */
public enum WorkStatus {
    GOING,
    COMPLETED,
    FAILED,
    CANCELLED;

    /** Any word but these means that the work goes on, as a backend may add states of its own. */
    public static WorkStatus of(String word) {
        return switch (word) {
            case "completed", "succeeded" -> COMPLETED;
            case "failed" -> FAILED;
            case "cancelled" -> CANCELLED;
            default -> GOING;
        };
    }

    public boolean hasEnded() {
        return this != GOING;
    }
}
