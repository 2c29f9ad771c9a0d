package dev.chartermcp.codegen.description;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.source.Source;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Puts the parts of a description where its references to them stand. */
record Parts(References references) {

    /** What {@code part} stands for, with what is written beside its reference. A broken reference stays as it is. */
    Source followed(Source part) {
        if (!part.isReference()) {
            return part;
        }
        Source whole = references.follow(part, new Findings()).orElse(part);
        if (whole.value().isObject() && !whole.isReference()) {
            for (Map.Entry<String, Source> beside :
                    part.without("$ref").fields().entrySet()) {
                whole = whole.with(beside.getKey(), beside.getValue());
            }
        }
        return whole;
    }

    /** Likewise for each of its fields too. */
    Source withFields(Source part) {
        return each(part, UnaryOperator.identity());
    }

    /** Follows {@code part} and each field or element of it, and makes the {@code change} to each that is not broken. */
    Source each(Source part, UnaryOperator<Source> change) {
        Source whole = followed(part);
        return whole.isReference()
                ? whole
                : whole.map(member -> {
                    Source found = followed(member);
                    return found.isReference() ? found : change.apply(found);
                });
    }

    /** Why {@code part}, once followed, is still a reference. */
    Optional<Diagnostic> faultIn(Source part) {
        Findings problems = new Findings();
        return references.follow(part, problems).isPresent()
                ? Optional.empty()
                : problems.all().stream().findFirst();
    }
}
