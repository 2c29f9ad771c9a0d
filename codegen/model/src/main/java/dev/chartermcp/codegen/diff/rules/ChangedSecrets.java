package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Flow;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.Secrets;
import java.util.Set;

/** Where an operation is sent the credential, and which names are taken out of its replies. */
public final class ChangedSecrets implements ChangeRule<OperationContract> {
    @Override
    public void judge(Pair<OperationContract> pair, Verdicts verdicts) {
        if (pair.map(operation -> Set.copyOf(operation.credentialFields())).differs()) {
            verdicts.breaking("The server's credential goes to other fields than it did.");
        }
        Verdicts reply = verdicts.in(Flow.OUTPUT);
        pair.removed(OperationContract::secretNamesBeyondSchema)
                .forEach(name -> reply.at(name).breaking("It is no longer secret, so results show it."));
        pair.added(OperationContract::secretNamesBeyondSchema)
                .forEach(name -> reply.at(name).breaking("It is now secret, so results leave it out."));
        // The first reply is compared as a schema, and a bound tool redacts by the others too.
        pair.removed(operation -> operation
                        .replySchemas()
                        .skip(1)
                        .flatMap(Secrets::namesIn)
                        .distinct()
                        .toList())
                .forEach(name -> reply.at(name).breaking("It is no longer secret in every reply."));
    }
}
