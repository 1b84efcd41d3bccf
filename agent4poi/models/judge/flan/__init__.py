"""flan-t5 as a judge, with the guards that an untrained model needs: `embedded:base`."""
