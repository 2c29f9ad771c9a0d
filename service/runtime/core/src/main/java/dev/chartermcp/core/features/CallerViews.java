package dev.chartermcp.core.features;

import dev.chartermcp.mcp.Views;
import dev.chartermcp.spi.contract.View;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The views of the tools that one caller has. A page holds no data, so it needs no scope: a host may fetch it as soon as
 * it sees the tool, before any step-up.
 */
public record CallerViews(List<View> declared, Predicate<String> hasTool) implements Views {
    /** Empty for a catalogue that declares none. */
    public static Optional<Views> of(List<View> declared, Predicate<String> hasTool) {
        return declared.isEmpty() ? Optional.empty() : Optional.of(new CallerViews(declared, hasTool));
    }

    @Override
    public Optional<Page> at(String uri) {
        return declared.stream()
                .filter(view -> view.uri().equals(uri) && view.tools().stream().anyMatch(hasTool))
                .findFirst()
                .map(view -> new Page(view.html(), view.ui()));
    }
}
