package dev.chartermcp.pact.source;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.pact.model.PactInteraction;
import dev.chartermcp.pact.model.PactInteraction.Access;
import dev.chartermcp.pact.model.PactInteraction.Heading;
import dev.chartermcp.pact.model.PactInteraction.Origin;
import dev.chartermcp.pact.model.PactRequest;
import dev.chartermcp.pact.model.RequestJson;
import dev.chartermcp.pact.model.StateUse;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks hand-written interactions against their catalogue, and gives them the form that a pact has. */
record WrittenInteractions(Catalogue catalogue, Preamble preamble, Findings findings) {
    List<PactSource.Written> of(List<PactFolder.Entry> entries) {
        List<Interaction> all =
                entries.stream().map(PactFolder.Entry::interaction).toList();
        return entries.stream()
                .filter(entry -> namesAreKnown(entry, all))
                .flatMap(entry -> written(entry, all).stream())
                .toList();
    }

    private boolean namesAreKnown(PactFolder.Entry entry, List<Interaction> all) {
        Interaction one = entry.interaction();
        Location at = entry.at();
        List<String> names = all.stream().map(Interaction::name).toList();
        for (Interaction.Call call : one.calls()) {
            Stream.concat(call.before().stream(), call.after().stream())
                    .forEach(name -> findings.requireKnown(at, "interaction", name, names));
        }
        if (one.feature() != null) {
            findings.requireKnown(
                    at, "feature", one.feature(), preamble.features().keySet());
        }
        return findings.requireKnown(
                at,
                "backend operation",
                one.operation(),
                catalogue.backend().operations().stream().map(Operation::id).toList());
    }

    private Optional<PactSource.Written> written(PactFolder.Entry entry, List<Interaction> all) {
        Interaction one = entry.interaction();
        Operation operation = catalogue.backend().operation(one.operation());
        Placeholders examples = PactSource.placeholdersOf(preamble);
        try {
            List<String> disagreements = Disagreements.of(operation, preamble, one);
            disagreements.forEach(problem -> findings.add(
                    entry.at(), Rule.EXAMPLE, problem, "Correct the interaction, or backend.openapi.yaml."));
            if (!disagreements.isEmpty()) {
                return Optional.empty();
            }
            PactRequest request = WrittenRequest.of(one, operation, preamble);
            RequestJson.of(request);
            Set<String> needs =
                    request.uses().stream().flatMap(StateUse::names).collect(Collectors.toCollection(TreeSet::new));
            checkGiven(entry, needs);
            List<Interaction.Call> calls = callsOf(one, all);
            Set<String> tools = calls.stream()
                    .map(Interaction.Call::tool)
                    .filter(Objects::nonNull)
                    .collect(Collectors.toCollection(TreeSet::new));
            Access access = onlyReads(operation, tools, !calls.isEmpty()) ? Access.READS : Access.WRITES;
            var heading = new Heading(
                    one.name(), entry.subject(), tools, one.given(), needs, one.feature(), access, Origin.HAND_WRITTEN);
            return Optional.of(new PactSource.Written(
                    one,
                    new PactInteraction(
                            heading,
                            operation,
                            one.wrongCredential(),
                            request,
                            WrittenReply.of(one, operation, examples))));
        } catch (IllegalArgumentException | ToolException unfit) {
            findings.add(entry.at(), Rule.EXAMPLE, String.valueOf(unfit.getMessage()), "Correct the interaction.");
            return Optional.empty();
        }
    }

    private void checkGiven(PactFolder.Entry entry, Set<String> needs) {
        String given = entry.interaction().given();
        for (String name : needs) {
            if (given == null && !StateUse.OF_THE_CALLER.contains(name)) {
                findings.add(
                        entry.at(),
                        Rule.EXAMPLE,
                        "The request takes $%s from a state, but names none.".formatted(name),
                        "Name one in given, or write a value.");
            } else if (given != null
                    && preamble.states().containsKey(given)
                    && !preamble.givenBy(given).contains(name)) {
                findings.add(
                        entry.at(),
                        Rule.EXAMPLE,
                        "The state \"%s\" does not give $%s.".formatted(given, name),
                        "Add it to that state's gives in pact.yaml.");
            }
        }
    }

    /** Its own calls, or if it has none, those that make it on their way. */
    private static List<Interaction.Call> callsOf(Interaction one, List<Interaction> all) {
        return !one.calls().isEmpty()
                ? one.calls()
                : all.stream()
                        .flatMap(other -> other.calls().stream())
                        .filter(call -> call.before().contains(one.name())
                                || call.after().contains(one.name()))
                        .toList();
    }

    /** A method proves nothing, since a GET may consume what it returns. So a tool must vouch for it, and none deny it. */
    private boolean onlyReads(Operation operation, Set<String> senders, boolean isCalled) {
        List<Tool> bound = catalogue.tools().stream()
                .filter(tool ->
                        tool.binding() != null && tool.binding().operationId().equals(operation.id()))
                .toList();
        boolean sendersRead = senders.stream()
                .allMatch(name ->
                        catalogue.tools().stream().anyMatch(tool -> tool.name().equals(name) && tool.readOnly()));
        return !Set.of("PUT", "PATCH", "DELETE").contains(operation.method())
                && bound.stream().allMatch(Tool::readOnly)
                && (!bound.isEmpty() || (isCalled && sendersRead));
    }
}
