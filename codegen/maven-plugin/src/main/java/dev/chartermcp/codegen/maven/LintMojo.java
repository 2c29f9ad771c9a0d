package dev.chartermcp.codegen.maven;

import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Fails with every problem in the contracts. */
@Mojo(name = "lint", defaultPhase = LifecyclePhase.VALIDATE, threadSafe = true)
public final class LintMojo extends ContractsMojo {
    @Override
    void run() {
        steps().lint();
        getLog().info("No problems.");
    }
}
