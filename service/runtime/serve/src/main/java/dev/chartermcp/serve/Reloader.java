package dev.chartermcp.serve;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.catalogue.SourceStatus;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.RemoteBackend;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Sinks;

/** Keeps the last good reading of a source in service, and says what became of each new one. */
final class Reloader implements SourceStatus {
    private final ContractSource source;
    private final Launch launch;
    private final Consumer<String> out;
    private final Sinks.Many<Report> reports = Sinks.many().replay().latest();
    private Reading served;
    private boolean troubled;
    private final ServedContracts published;

    Reloader(ContractSource source, Launch launch, Reading first, ServedContracts published, Consumer<String> out) {
        this.source = source;
        this.launch = launch;
        this.out = out;
        served = first;
        this.published = published;
        published.publish(first);
        report(List.of());
    }

    @Override
    public Flux<Report> reports() {
        return reports.asFlux();
    }

    /** It blocks, and never throws. */
    synchronized void reloadInto(Catalogues catalogues) {
        try {
            Reading next = source.read();
            if (next.lint().isClean()) {
                serve(next, catalogues);
            } else {
                refuse(
                        next.lint().report(),
                        next.lint().diagnostics().stream()
                                .map(Reloader::problemOf)
                                .toList());
            }
        } catch (MisuseException | InvalidSettingsException explained) {
            refuse(requireNonNull(explained.getMessage()));
        } catch (IOException | RuntimeException failure) {
            refuse("It could not be read: " + failure);
        }
    }

    private void serve(Reading next, Catalogues catalogues) {
        List<CatalogueSettings> versions = launch.serving(SourceApplication.class, next.catalogues())
                .settings(Set.of())
                .catalogues();
        Map<String, RemoteBackend> now = backendsOf(catalogues.all().stream().map(ServedCatalogue::settings));
        Map<String, RemoteBackend> wanted = backendsOf(versions.stream());
        if (!now.keySet().equals(wanted.keySet())
                || !wanted.entrySet().stream()
                        .allMatch(one -> requireNonNull(now.get(one.getKey())).covers(one.getValue()))) {
            refuse(
                    "It changes which catalogues are served, or where or how a credential is sent. That takes a restart.");
            return;
        }
        List<CatalogueSettings> changed = versions.stream()
                .filter(version -> !version.contract()
                        .equals(catalogues.named(version.name()).orElseThrow().contract()))
                .toList();
        catalogues.replace(changed);
        Reading earlier = served;
        served = next;
        published.publish(next);
        boolean mended = report(List.of());
        next.omissions().stream()
                .filter(omission -> !earlier.omissions().contains(omission))
                .forEach(omission -> out.accept(ReadingSummary.lineOf(omission)));
        changed.forEach(version -> out.accept("Reloaded %s: %s.".formatted(version.name(), version.summary())));
        if (changed.isEmpty() && mended) {
            out.accept("The source is sound again, and as it was.");
        }
    }

    private void refuse(String reason) {
        refuse(reason, List.of(new Problem("", "", reason, "")));
    }

    private void refuse(String text, List<Problem> problems) {
        report(problems);
        out.accept(text + "\nNot reloaded: the last good version is still served.");
    }

    /** Whether the report before this one had problems. */
    private boolean report(List<Problem> problems) {
        boolean before = troubled;
        troubled = !problems.isEmpty();
        reports.emitNext(new Report(problems, served.omissions(), served.notes()), Sinks.EmitFailureHandler.FAIL_FAST);
        return before;
    }

    private static Map<String, RemoteBackend> backendsOf(Stream<CatalogueSettings> catalogues) {
        return catalogues.collect(Collectors.toMap(CatalogueSettings::name, one -> requireNonNull(one.remote())));
    }

    private static Problem problemOf(Diagnostic finding) {
        return new Problem(finding.at().toString(), finding.rule().id(), finding.message(), finding.hint());
    }
}
