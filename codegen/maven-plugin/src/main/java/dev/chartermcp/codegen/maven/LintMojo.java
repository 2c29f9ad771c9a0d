package dev.chartermcp.codegen.maven;

import dev.chartermcp.codegen.lint.CatalogueSummary;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Fails with every problem in the contracts. */
@Mojo(name = "lint", defaultPhase = LifecyclePhase.VALIDATE, threadSafe = true)
public final class LintMojo extends ContractsMojo {
    @Override
    void run() {
        steps().lint().forEach(catalogue -> CatalogueSummary.linesOf(catalogue).forEach(getLog()::info));
        getLog().info("No problems.");
    }
}
