package dev.chartermcp.boot.autoconfigure;

import dev.chartermcp.common.InvalidSettingsException;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Has a host application's failed start list Charter's problems, in place of a stack trace. */
final class InvalidSettingsAnalyzer extends AbstractFailureAnalyzer<InvalidSettingsException> {
    @Override
    protected FailureAnalysis analyze(Throwable failure, InvalidSettingsException cause) {
        return new FailureAnalysis(
                cause.getMessage(),
                "Set the variables that are named, or their properties: RATE_LIMIT_MAX is charter.rate-limit.max, and a backend's"
                        + " URL and credential are charter.catalogues.<name>.url and .token. charter.enabled=false starts without Charter.",
                cause);
    }
}
