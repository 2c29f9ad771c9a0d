package dev.chartermcp.codegen.load;

import static java.util.stream.Collectors.toCollection;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.OperationContract.Parameter;
import dev.chartermcp.codegen.model.PathTemplate;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Binding;
import java.util.Set;
import java.util.TreeSet;

/** Checks that an operation's method and path can be sent. */
public record RouteCheck(OperationContract operation, Source item, Findings findings) {
    public void check() {
        if (!OperationContract.TOKEN.matcher(operation.method()).matches()
                || Set.of("TRACE", "CONNECT").contains(operation.method())) {
            report(
                    operation.source(),
                    "The server does not send the method %s.".formatted(operation.method()),
                    "Remove the operation.");
        }
        PathTemplate path = PathTemplate.of(operation.path());
        path.fault()
                .ifPresentOrElse(
                        fault -> report(
                                item,
                                "The path \"%s\" %s.".formatted(operation.path(), fault),
                                "Write it as /books/{id}, with any fixed ?query or #fragment after it."),
                        () -> checkParameters(path));
    }

    private void checkParameters(PathTemplate path) {
        Set<String> declared = operation.parameters().stream()
                .filter(parameter -> parameter.place() == Binding.Place.PATH)
                .map(Parameter::name)
                .collect(toCollection(TreeSet::new));
        if (!path.variables().equals(declared)) {
            report(
                    operation.source(),
                    "The path has the parameters %s, but %s are declared."
                            .formatted(new TreeSet<>(path.variables()), declared),
                    "Declare each with \"in: path\".");
        }
        operation.parameters().stream()
                .filter(path::fixes)
                .forEach(parameter -> report(
                        operation.source().get("parameters"),
                        "\"%s\" is both fixed in the path and a parameter, so it would be sent twice."
                                .formatted(parameter.name()),
                        "Remove one of the two."));
    }

    private void report(Source source, String message, String hint) {
        findings.add(source.at(), Rule.OPENAPI, message, hint);
    }
}
