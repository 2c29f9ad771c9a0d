package dev.chartermcp.spi;

/** A client's operation is not in the backend's API that is in use, so nothing was sent. A handler may do without it. */
public final class NotOfferedException extends ToolException {

    public NotOfferedException(String api, String operation) {
        super(
                "FEATURE_NOT_AVAILABLE",
                "The backend's %s API has no operation %s, which this call needs.".formatted(api, operation),
                "Retrying will not help. Do without it.");
    }
}
