"""The console and `sabia up --reload`. As a package, these tests share one system."""
