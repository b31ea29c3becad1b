product.cdb: CDB
product.savings: Savings Account
simulation.savings: >-
  If you invest in Savings Account, {amount} becomes {net} after {period}, free of tax.
  That is {monthly}% a month, at the rates of {as_of}.
simulation.cdb: >-
  If you invest in CDB, {amount} becomes {net} after {period}: {gross} less {tax} in tax.
  That is {percent_of_cdi}% of a CDI of {cdi}% a year, at the rates of {as_of}.
simulation.no_anniversary: A savings account pays only on each monthly anniversary of the deposit.
rates: >-
  As of {as_of}, the Selic target is {selic}% a year, the CDI is {cdi}% a year, and a savings account pays {monthly}% a
  month.
