"""The only code that can make a theorem. `docs/certificates.md` defines its terms and rules."""
